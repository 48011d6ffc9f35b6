package dev.heddle.catalog;

import dev.heddle.value.Value;
import java.util.List;
import java.util.function.Function;

/** The values that a property takes, and the Java type that they are read as. */
public interface ValueType<T> {
    /** For messages and reference pages, with its article: "a list of ...". */
    String describe();

    /**
     * Checks a value and returns its canonical form, with every argument named and every default filled in. Call it
     * through {@link TypeCheckContext#conform}.
     *
     * @throws Rejected after reporting what is wrong
     */
    Value conform(Value value, TypeCheckContext reading);

    /** Converts a canonical value; cannot fail. */
    T decode(Value canonical);

    /** The plain words that may stand in such a value, for completion. */
    default List<String> words() {
        return List.of();
    }

    /** The entries that may. */
    default List<? extends CatalogEntry<?>> entries() {
        return List.of();
    }

    default <U> ValueType<U> map(Function<T, U> conversion) {
        return ValueTypes.holding(
                ValueTypes.of(describe(), this::conform, canonical -> conversion.apply(decode(canonical))),
                words(),
                entries());
    }
}
