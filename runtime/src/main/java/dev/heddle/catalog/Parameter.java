package dev.heddle.catalog;

import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * A property of a block or an argument of a call.
 *
 * @param fallback the default; a parameter without one is either required or may stay unset
 */
public record Parameter<T>(String name, ValueType<T> type, Optional<Value> fallback, boolean required, String summary) {
    public static <T> Parameter<T> required(String name, ValueType<T> type, String summary) {
        return new Parameter<>(name, type, Optional.empty(), true, summary);
    }

    public static <T> Parameter<T> optional(String name, ValueType<T> type, String summary) {
        return new Parameter<>(name, type, Optional.empty(), false, summary);
    }

    public static <T> Parameter<T> of(String name, ValueType<T> type, Value fallback, String summary) {
        return new Parameter<>(name, type, Optional.of(fallback), false, summary);
    }

    /** A nested block, which may be left out when all its properties may. */
    public static Parameter<Settings> block(String name, Schema schema, String summary) {
        return of(name, schema, Value.Block.of(), summary);
    }

    /** Any number of nested blocks of one kind. */
    public static Parameter<List<Settings>> blocks(String name, ValueType<Settings> schema, String summary) {
        return of(name, ValueTypes.list(schema), Value.Sequence.of(), summary);
    }

    public Parameter<T> withDefault(Value other) {
        return of(name, type, other, summary);
    }

    /** The same block with other properties. What is decoded does not depend on them, so either reads it. */
    public Parameter<Settings> holding(ValueType<Settings> schema) {
        return new Parameter<>(name, schema, fallback, required, summary);
    }

    public Parameter<T> withoutDefault() {
        return optional(name, type, summary);
    }

    public Value.Field is(Value value) {
        return new Value.Field(name, value);
    }

    public ProblemSite in(ProblemSite owner) {
        return owner.at(name);
    }
}
