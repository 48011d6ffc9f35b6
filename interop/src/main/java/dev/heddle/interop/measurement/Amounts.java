package dev.heddle.interop.measurement;

import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.Stream;

/** Quantities in the units that a person would write. */
public final class Amounts {
    private Amounts() {}

    static Quantity rounded(double amount, int digits, Unit unit) {
        return new Quantity(BigDecimal.valueOf(amount).round(new MathContext(digits)), unit);
    }

    /** In the largest unit that divides it. */
    public static Quantity size(long bytes) {
        Quantity size = Quantity.of(bytes, Unit.BYTES);
        return Stream.of(Unit.GIBIBYTES, Unit.MEBIBYTES, Unit.KIBIBYTES)
                .filter(unit -> bytes > 0
                        && bytes % Quantity.of(1, unit).in(Unit.BYTES).amount().longValue() == 0)
                .map(size::in)
                .findFirst()
                .orElse(size);
    }

    static Quantity time(double nanos, int digits) {
        return nanos < 1000
                ? rounded(nanos, digits, Unit.NANOSECONDS)
                : rounded(nanos / 1000, digits, Unit.MICROSECONDS);
    }
}
