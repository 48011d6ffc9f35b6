package dev.heddle.catalog;

import dev.heddle.value.Value;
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

    default <U> Type<U> map(Function<T, U> conversion) {
        return Types.of(describe(), this::conform, canonical -> conversion.apply(decode(canonical)));
    }
}
