package dev.heddle.metric;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A figure over time, in bounded memory: when it is full, every second point goes, and so does every second to come. */
public final class BoundedSeries {
    private static final int MAX_POINTS = 2000;

    private final List<Point> points = new ArrayList<>();
    private long offered;
    private long stride = 1;

    /** Of a series or another curve. Times are in the result's unit. */
    public record Point(double x, double y) {}

    public void add(double time, double value) {
        if (offered++ % stride == 0) {
            points.add(new Point(time, value));
        }
        if (points.size() == MAX_POINTS) {
            List<Point> kept = IntStream.range(0, MAX_POINTS / 2)
                    .mapToObj(i -> points.get(2 * i))
                    .toList();
            points.clear();
            points.addAll(kept);
            stride *= 2;
        }
    }

    public List<Point> points() {
        return List.copyOf(points);
    }
}
