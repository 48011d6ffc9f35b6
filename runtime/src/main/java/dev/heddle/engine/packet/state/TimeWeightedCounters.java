package dev.heddle.engine.packet.state;

import dev.heddle.value.MeasurementWindow;

/** Whole numbers that change over time, each with its integral and its peak within a window. All begin at 0. */
public final class TimeWeightedCounters {
    private static final int VALUE = 0;
    private static final int SINCE = 1;
    private static final int AREA = 2;
    private static final int PEAK = 3;
    private static final int STRIDE = 4;

    private final MeasurementWindow window;
    private final long[] table;

    public TimeWeightedCounters(int counters, MeasurementWindow window) {
        this.window = window;
        table = new long[Math.multiplyExact(counters, STRIDE)];
    }

    public int value(int counter) {
        return (int) table[counter * STRIDE + VALUE];
    }

    /** A value that lasts no time is no peak. */
    public void set(int counter, long now, int next) {
        int row = counter * STRIDE;
        long value = table[row + VALUE];
        long lasted = Math.min(now, window.end()) - Math.max(table[row + SINCE], window.start());
        if (lasted > 0) {
            table[row + AREA] = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(table[row + AREA]) + (double) lasted * (double) value);
            table[row + PEAK] = Math.max(table[row + PEAK], value);
        }
        table[row + SINCE] = now;
        table[row + VALUE] = next;
    }

    public double area(int counter, long now) {
        set(counter, now, value(counter));
        return Double.longBitsToDouble(table[counter * STRIDE + AREA]);
    }

    public int peak(int counter, long now) {
        set(counter, now, value(counter));
        return (int) table[counter * STRIDE + PEAK];
    }
}
