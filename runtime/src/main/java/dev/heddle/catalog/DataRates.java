package dev.heddle.catalog;

import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.math.BigDecimal;
import java.math.MathContext;

/** Data rates, which the runtime keeps in bytes per picosecond and reports in Gbps. */
public final class DataRates {
    public static final double GIGABITS_PER_BYTE_PER_PICO = 8000;
    public static final ValueType<Double> ANY = from(Quantity.of(0, Unit.GIGABITS_PER_SECOND));
    public static final ValueType<Double> POSITIVE = from(Quantity.of(1, Unit.MEGABITS_PER_SECOND));

    private DataRates() {}

    private static ValueType<Double> from(Quantity least) {
        return QuantityTypes.quantity(
                        new QuantityTypes.Bounds(least, Quantity.of(10_000, Unit.GIGABITS_PER_SECOND), false))
                .map(rate -> rate.base().doubleValue() / Byte.SIZE);
    }

    public static double gigabits(double bytesPerPico) {
        return bytesPerPico * GIGABITS_PER_BYTE_PER_PICO;
    }

    /** For messages, to four digits. */
    public static String format(double bytesPerPico) {
        return new Quantity(
                        BigDecimal.valueOf(gigabits(bytesPerPico)).round(new MathContext(4)), Unit.GIGABITS_PER_SECOND)
                .toString();
    }
}
