package dev.heddle.catalog;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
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

/** The types that are not numbers; for those, see {@link QuantityTypes}. */
public final class ValueTypes {
    public static final String IDENTIFIER = "[A-Za-z_]\\w*";

    public static final ValueType<Value> ANY = of("any value", (value, reading) -> value, value -> value);
    public static final ValueType<Boolean> FLAG = holding(
            of("true or false", ValueTypes::conformFlag, value -> ((Flag) value).set()),
            List.of("true", "false"),
            List.of());
    public static final ValueType<String> TEXT =
            exactly(Text.class, "a string in quotes").map(Text::text);
    public static final ValueType<String> NAME = of("a name", ValueTypes::conformName, value -> ((Term) value).name());
    public static final ValueType<Attachment> FILE =
            of("a file's path in quotes", ValueTypes::attach, Attachment.class::cast);

    private static final int MAX_ATTACHMENT_BYTES = 64 << 20;

    private ValueTypes() {}

    private record Described<T>(
            String description,
            BiFunction<Value, TypeCheckContext, Value> check,
            Function<Value, T> decoder,
            List<String> words,
            List<? extends CatalogEntry<?>> entries)
            implements ValueType<T> {
        @Override
        public String describe() {
            return description;
        }

        @Override
        public Value conform(Value value, TypeCheckContext reading) {
            return check.apply(value, reading);
        }

        @Override
        public T decode(Value canonical) {
            return decoder.apply(canonical);
        }
    }

    public static <T> ValueType<T> of(
            String description, BiFunction<Value, TypeCheckContext, Value> check, Function<Value, T> decoder) {
        return new Described<>(description, check, decoder, List.of(), List.of());
    }

    static <T> ValueType<T> holding(ValueType<T> type, List<String> words, List<? extends CatalogEntry<?>> entries) {
        return new Described<>(type.describe(), type::conform, type::decode, words, entries);
    }

    public static <V extends Value> ValueType<V> exactly(Class<V> kind, String description) {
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
    public static ValueType<String> text(String regex, String description) {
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
    public static <E extends Enum<E>> ValueType<E> choice(Class<E> constants) {
        return choice(
                List.of(constants.getEnumConstants()),
                constant -> constant.name().toLowerCase(Locale.ROOT));
    }

    public static <T> ValueType<T> choice(List<T> options, Function<T, String> naming) {
        List<String> names = options.stream().map(naming).toList();
        String description = "one of " + String.join(", ", names);
        ValueType<T> choice = of(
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
    public static <T> ValueType<List<T>> list(ValueType<T> element) {
        ValueType<List<T>> elements = of(
                "a list, each " + element.describe(),
                (value, reading) -> {
                    if (value instanceof Sequence list) {
                        return new Sequence(ProblemSite.attemptAll(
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

    public static <T> ValueType<List<T>> nonEmptyList(ValueType<T> element) {
        ValueType<List<T>> list = list(element);
        ValueType<List<T>> filled = of(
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

    /** Like {@link #nonEmptyList}, but a configuration holds a lone value as it is. */
    public static <T> ValueType<List<T>> oneOrList(ValueType<T> element) {
        ValueType<List<T>> list = nonEmptyList(element);
        return of(
                element.describe() + ", or a list of such",
                (value, reading) ->
                        value instanceof Sequence ? list.conform(value, reading) : element.conform(value, reading),
                value -> value instanceof Sequence ? list.decode(value) : List.of(element.decode(value)));
    }

    /** A plain value, or a word of the catalog. */
    public static <T> ValueType<T> either(ValueType<T> plain, CatalogFamily<T> words) {
        return holding(
                of(
                        plain.describe() + "; or " + words.describe(),
                        (value, reading) -> (value instanceof Term ? words : plain).conform(value, reading),
                        value -> (value instanceof Term ? words : plain).decode(value)),
                List.of(),
                words.entries());
    }

    /** A pair {@code key: value}. With a default for the value, a lone key will do. */
    public static <K, V> ValueType<Map.Entry<K, V>> pair(
            ValueType<K> key, ValueType<V> value, Optional<Value> valueDefault) {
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

    private static Value conformFlag(Value value, TypeCheckContext reading) {
        if (value instanceof Flag) {
            return value;
        }
        throw reading.mismatch(
                Rule.WRONG_TYPE,
                FLAG.describe(),
                value,
                Spelling.suggest(value.toString(), List.of("true", "false")).orElse(""));
    }

    private static Value conformName(Value value, TypeCheckContext reading) {
        if (value instanceof Term term && term.isBare() && term.name().matches(IDENTIFIER)) {
            return value;
        }
        throw reading.mismatch(Rule.WRONG_TYPE, "a name", value, "");
    }

    private static Value attach(Value value, TypeCheckContext reading) {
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
