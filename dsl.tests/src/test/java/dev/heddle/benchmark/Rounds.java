package dev.heddle.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The figures of a measurement that is made several times, each time with all its contenders in turn. */
record Rounds(List<double[]> rows) {
    @FunctionalInterface
    interface Measurement {
        double[] take() throws IOException, InterruptedException;
    }

    static Rounds of(int count, Measurement measurement) throws IOException, InterruptedException {
        List<double[]> rows = new ArrayList<>();
        while (rows.size() < count) {
            rows.add(measurement.take());
        }
        return new Rounds(rows);
    }

    double median(int column) {
        return sorted(column)[rows.size() / 2];
    }

    /** The median and the range, each in the given format. */
    String summary(int column, String format) {
        double[] sorted = sorted(column);
        return String.format(
                Locale.ROOT,
                format + " (" + format + " to " + format + ")",
                median(column),
                sorted[0],
                sorted[sorted.length - 1]);
    }

    private double[] sorted(int column) {
        return rows.stream().mapToDouble(row -> row[column]).sorted().toArray();
    }
}
