package dev.heddle.catalog;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Dimension;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Block;
import dev.heddle.value.Value.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The properties of a block or the arguments of a call.
 *
 * @param owner how messages name the block, such as "a traffic"
 * @param advice for keys that are wrong here but right elsewhere, what to tell the user
 */
public record Schema(String owner, List<Parameter<?>> parameters, Map<String, String> advice)
        implements ValueType<Settings> {
    public static Schema of(String owner, Parameter<?>... parameters) {
        return new Schema(owner, List.of(parameters), Map.of());
    }

    /** A block whose properties depend on what it holds and on the clock. The choice sees it unchecked. */
    public static ValueType<Settings> chosenBy(BiFunction<Value, Dimension, Schema> choice) {
        return ValueTypes.of(
                "a block in braces",
                (value, reading) -> choice.apply(value, reading.clock()).conform(value, reading),
                canonical -> new Settings((Block) canonical));
    }

    public Schema plus(Parameter<?>... more) {
        return new Schema(
                owner, Stream.concat(parameters.stream(), Stream.of(more)).toList(), advice);
    }

    public Schema advising(String hint, List<String> keys) {
        Map<String, String> all = new HashMap<>(advice);
        keys.forEach(key -> all.put(key, hint));
        return new Schema(owner, parameters, Map.copyOf(all));
    }

    public List<String> names() {
        return parameters.stream().map(Parameter::name).toList();
    }

    @Override
    public String describe() {
        return "a block in braces";
    }

    @Override
    public Value conform(Value value, TypeCheckContext reading) {
        if (!(value instanceof Block block)) {
            throw reading.mismatch(Rule.WRONG_TYPE, describe(), value, "write `" + reading.subject() + " { ... }`");
        }
        return new Block(conform(block.fields(), reading, reading::at));
    }

    /** The canonical fields, in the order of the parameters. {@code places} says where each key was written. */
    List<Field> conform(List<Field> fields, TypeCheckContext reading, Function<String, TypeCheckContext> places) {
        Map<String, Value> given = new HashMap<>();
        boolean keysValid = collect(fields, reading.site(), given);
        List<Optional<Field>> canonical = ProblemSite.attemptAll(parameters.size(), i -> {
            Parameter<?> parameter = parameters.get(i);
            Optional<Value> value =
                    Optional.ofNullable(given.get(parameter.name())).or(parameter::fallback);
            // A misspelt key is the likely reason for a missing one.
            if (value.isEmpty() && parameter.required() && keysValid) {
                throw reading.site()
                        .reject(
                                Rule.MISSING_PROPERTY,
                                "%s needs `%s`".formatted(owner, parameter.name()),
                                "add `%s = ...`, %s"
                                        .formatted(
                                                parameter.name(),
                                                parameter.type().describe()));
            }
            return value.map(
                    found -> parameter.is(places.apply(parameter.name()).conform(parameter.type(), found)));
        });
        if (!keysValid) {
            throw new RejectedException();
        }
        return canonical.stream().flatMap(Optional::stream).toList();
    }

    private boolean collect(List<Field> fields, ProblemSite site, Map<String, Value> given) {
        List<String> names = names();
        for (Field field : fields) {
            String key = field.key();
            if (!names.contains(key)) {
                site.at(key)
                        .report(
                                Rule.UNKNOWN_PROPERTY,
                                "%s has no property `%s`".formatted(owner, key),
                                advice.getOrDefault(key, Spelling.hint(key, names)));
            } else if (given.putIfAbsent(key, field.value()) != null) {
                site.at(key).report(Rule.REPEATED_PROPERTY, "`" + key + "` is set twice", "remove one of them");
            }
        }
        return given.size() == fields.size();
    }

    @Override
    public Settings decode(Value canonical) {
        return new Settings((Block) canonical);
    }
}
