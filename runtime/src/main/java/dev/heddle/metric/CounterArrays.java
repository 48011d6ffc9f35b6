package dev.heddle.metric;

import java.util.Arrays;

/** Adds one array of counters to another of the same length. */
final class CounterArrays {
    private CounterArrays() {}

    static void add(long[] totals, long[] parts) {
        Arrays.setAll(totals, i -> totals[i] + parts[i]);
    }

    static void add(double[] totals, double[] parts) {
        Arrays.setAll(totals, i -> totals[i] + parts[i]);
    }
}
