package dev.heddle.catalog;

import dev.heddle.value.Value;
import java.util.List;
import java.util.function.Function;

/** The values that a property takes, and the Java type that they are read as. */
public interface Type<T> {
    /** For messages and reference pages, with its article: "a list of ...". */
    String describe();

    /**
     * Checks a value and returns its canonical form, with every argument named and every default filled in. Call it
     * through {@link Reading#conform}.
     *
     * @throws Rejected after reporting what is wrong
     */
    Value conform(Value value, Reading reading);

    /** Converts a canonical value; cannot fail. */
    T decode(Value canonical);

    /** The plain words that may stand in such a value, for completion. */
    default List<String> words() {
        return List.of();
    }

    /** The entries that may. */
    default List<? extends Entry<?>> entries() {
        return List.of();
    }

    default <U> Type<U> map(Function<T, U> conversion) {
        return Types.holding(
                Types.of(describe(), this::conform, canonical -> conversion.apply(decode(canonical))),
                words(),
                entries());
    }
}
