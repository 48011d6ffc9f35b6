package dev.heddle.catalog;

import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.rule.Spelling;
import dev.heddle.value.TextFiles;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Attachment;
import dev.heddle.value.Value.Flag;
import dev.heddle.value.Value.Pair;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import dev.heddle.value.Value.Text;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The types that are not numbers; for those, see {@link Amounts}. */
public final class Types {
    public static final String IDENTIFIER = "[A-Za-z_]\\w*";

    public static final Type<Value> ANY = of("any value", (value, reading) -> value, value -> value);
    public static final Type<Boolean> FLAG = holding(
            of("true or false", Types::conformFlag, value -> ((Flag) value).set()),
            List.of("true", "false"),
            List.of());
    public static final Type<String> TEXT =
            exactly(Text.class, "a string in quotes").map(Text::text);
    public static final Type<String> NAME = of("a name", Types::conformName, value -> ((Term) value).name());
    public static final Type<Attachment> FILE = of("a file's path in quotes", Types::attach, Attachment.class::cast);

    private static final int MAX_ATTACHMENT_BYTES = 64 << 20;

    private Types() {}

    private record Described<T>(
            String description,
            BiFunction<Value, Reading, Value> check,
            Function<Value, T> decoder,
            List<String> words,
            List<? extends Entry<?>> entries)
            implements Type<T> {
        @Override
        public String describe() {
            return description;
        }

        @Override
        public Value conform(Value value, Reading reading) {
            return check.apply(value, reading);
        }

        @Override
        public T decode(Value canonical) {
            return decoder.apply(canonical);
        }
    }

    public static <T> Type<T> of(
            String description, BiFunction<Value, Reading, Value> check, Function<Value, T> decoder) {
        return new Described<>(description, check, decoder, List.of(), List.of());
    }

    static <T> Type<T> holding(Type<T> type, List<String> words, List<? extends Entry<?>> entries) {
        return new Described<>(type.describe(), type::conform, type::decode, words, entries);
    }

    public static <V extends Value> Type<V> exactly(Class<V> kind, String description) {
        return of(
                description,
                (value, reading) -> {
                    if (!kind.isInstance(value)) {
                        throw reading.mismatch(Rule.WRONG_TYPE, description, value, "");
                    }
                    return value;
                },
                kind::cast);
    }

    /** A string that matches a regular expression. */
    public static Type<String> text(String regex, String description) {
        Pattern form = Pattern.compile(regex);
        return of(
                description,
                (value, reading) -> {
                    if (value instanceof Text text && form.matcher(text.text()).matches()) {
                        return value;
                    }
                    throw reading.mismatch(Rule.WRONG_TYPE, description, value, "");
                },
                value -> ((Text) value).text());
    }

    /** One of an enum's constants, each written as its name in lower case. */
    public static <E extends Enum<E>> Type<E> choice(Class<E> constants) {
        return choice(
                List.of(constants.getEnumConstants()),
                constant -> constant.name().toLowerCase(Locale.ROOT));
    }

    public static <T> Type<T> choice(List<T> options, Function<T, String> naming) {
        List<String> names = options.stream().map(naming).toList();
        String description = "one of " + String.join(", ", names);
        Type<T> choice = of(
                description,
                (value, reading) -> {
                    if (value instanceof Term term && term.isBare() && names.contains(term.name())) {
                        return value;
                    }
                    throw reading.mismatch(
                            value instanceof Term ? Rule.UNKNOWN_NAME : Rule.WRONG_TYPE,
                            description,
                            value,
                            Spelling.suggest(value.toString(), names).orElse(""));
                },
                value -> options.get(names.indexOf(((Term) value).name())));
        return holding(choice, names, List.of());
    }

    /** A list, possibly empty. A lone value stands for the list of it. */
    public static <T> Type<List<T>> list(Type<T> element) {
        Type<List<T>> elements = of(
                "a list, each " + element.describe(),
                (value, reading) -> {
                    if (value instanceof Sequence list) {
                        return new Sequence(Site.attemptAll(
                                list.elements().size(),
                                i -> reading.at(i)
                                        .conform(element, list.elements().get(i))));
                    }
                    return Sequence.of(reading.conform(element, value));
                },
                value -> ((Sequence) value)
                        .elements().stream().map(element::decode).toList());
        return holding(elements, element.words(), element.entries());
    }

    public static <T> Type<List<T>> nonEmptyList(Type<T> element) {
        Type<List<T>> list = list(element);
        Type<List<T>> filled = of(
                list.describe(),
                (value, reading) -> {
                    if (value.equals(Sequence.of())) {
                        throw reading.site().reject(Rule.EMPTY_SELECTION, "`" + reading.subject() + "` is empty", "");
                    }
                    return list.conform(value, reading);
                },
                list::decode);
        return holding(filled, list.words(), list.entries());
    }

    /** A pair {@code key: value}. With a default for the value, a lone key will do. */
    public static <K, V> Type<Map.Entry<K, V>> pair(Type<K> key, Type<V> value, Optional<Value> valueDefault) {
        String description = key.describe() + (valueDefault.isPresent() ? ", optionally with" : ", with")
                + " a colon and " + value.describe();
        return of(
                description,
                (written, reading) -> {
                    if (written instanceof Pair pair) {
                        return new Pair(
                                reading.at(0).conform(key, pair.key()),
                                reading.at(1).conform(value, pair.value()));
                    }
                    Value implied =
                            valueDefault.orElseThrow(() -> reading.mismatch(Rule.WRONG_TYPE, description, written, ""));
                    return new Pair(reading.conform(key, written), implied);
                },
                pair -> Map.entry(key.decode(((Pair) pair).key()), value.decode(((Pair) pair).value())));
    }

    private static Value conformFlag(Value value, Reading reading) {
        if (value instanceof Flag) {
            return value;
        }
        throw reading.mismatch(
                Rule.WRONG_TYPE,
                FLAG.describe(),
                value,
                Spelling.suggest(value.toString(), List.of("true", "false")).orElse(""));
    }

    private static Value conformName(Value value, Reading reading) {
        if (value instanceof Term term && term.isBare() && term.name().matches(IDENTIFIER)) {
            return value;
        }
        throw reading.mismatch(Rule.WRONG_TYPE, "a name", value, "");
    }

    private static Value attach(Value value, Reading reading) {
        if (value instanceof Attachment) {
            return value;
        }
        if (!(value instanceof Text path)) {
            throw reading.mismatch(Rule.WRONG_TYPE, FILE.describe(), value, "");
        }
        try {
            return new Attachment(path.text(), TextFiles.read(reading.files().locate(path), MAX_ATTACHMENT_BYTES));
        } catch (IOException | InvalidPathException e) {
            throw reading.site()
                    .reject(
                            Rule.UNREADABLE_FILE,
                            String.valueOf(e.getMessage()),
                            "a path is relative to the file that names it");
        }
    }
}
