package dev.heddle.engine.packet;

import dev.heddle.value.MeasurementWindow;

/** A whole number that changes over time, with its integral and its peak within a window. */
final class TimeWeightedCounter {
    private final MeasurementWindow window;
    private int value;
    private long since;
    private double area;
    private int peak;

    TimeWeightedCounter(MeasurementWindow window, int initial) {
        this.window = window;
        value = initial;
    }

    int value() {
        return value;
    }

    /** A value that lasts no time is no peak. */
    void set(long now, int next) {
        if (value != 0) {
            long lasted = Math.min(now, window.end()) - Math.max(since, window.start());
            if (lasted > 0) {
                area += (double) lasted * value;
                peak = Math.max(peak, value);
            }
        }
        since = now;
        value = next;
    }

    double area(long now) {
        set(now, value);
        return area;
    }

    int peak(long now) {
        set(now, value);
        return peak;
    }
}
