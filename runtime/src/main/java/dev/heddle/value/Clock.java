package dev.heddle.value;

import java.math.BigDecimal;
import java.math.MathContext;

/** How a fabric counts time. An engine works in ticks, and results are in the clock's unit. */
public enum Clock {
    CYCLES(Unit.CYCLES, 1),
    PICOSECONDS(Unit.NANOSECONDS, 1000);

    private final Unit unit;
    private final long ticksPerUnit;

    Clock(Unit unit, long ticksPerUnit) {
        this.unit = unit;
        this.ticksPerUnit = ticksPerUnit;
    }

    public Unit unit() {
        return unit;
    }

    public long ticksPerUnit() {
        return ticksPerUnit;
    }

    public double inUnits(double ticks) {
        return ticks / (double) ticksPerUnit;
    }

    /** For messages, to four digits. */
    public String format(double ticks) {
        return new Quantity(BigDecimal.valueOf(inUnits(ticks)).round(new MathContext(4)), unit).toString();
    }

    public String formatExactly(long ticks) {
        return new Quantity(BigDecimal.valueOf(ticks).divide(BigDecimal.valueOf(ticksPerUnit)), unit).toString();
    }
}
