package dev.heddle.catalog;

import dev.heddle.rule.Site;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * A property of a block or an argument of a call.
 *
 * @param fallback the default; a parameter without one is either required or may stay unset
 */
public record Parameter<T>(String name, Type<T> type, Optional<Value> fallback, boolean required, String summary) {
    public static <T> Parameter<T> required(String name, Type<T> type, String summary) {
        return new Parameter<>(name, type, Optional.empty(), true, summary);
    }

    public static <T> Parameter<T> optional(String name, Type<T> type, String summary) {
        return new Parameter<>(name, type, Optional.empty(), false, summary);
    }

    public static <T> Parameter<T> of(String name, Type<T> type, Value fallback, String summary) {
        return new Parameter<>(name, type, Optional.of(fallback), false, summary);
    }

    /** A nested block, which may be left out when all its properties may. */
    public static Parameter<Settings> block(String name, Schema schema, String summary) {
        return of(name, schema, Value.Block.of(), summary);
    }

    /** Any number of nested blocks of one kind. */
    public static Parameter<List<Settings>> blocks(String name, Type<Settings> schema, String summary) {
        return of(name, Types.list(schema), Value.Sequence.of(), summary);
    }

    public Parameter<T> withDefault(Value other) {
        return of(name, type, other, summary);
    }

    /** The same block with other properties. What is decoded does not depend on them, so either reads it. */
    public Parameter<Settings> holding(Type<Settings> schema) {
        return new Parameter<>(name, schema, fallback, required, summary);
    }

    public Parameter<T> withoutDefault() {
        return optional(name, type, summary);
    }

    public Value.Field is(Value value) {
        return new Value.Field(name, value);
    }

    public Site in(Site owner) {
        return owner.at(name);
    }
}
