package dev.heddle.metric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The latencies of a run as a series in time, from which it tells whether the run has settled, and how precise its mean
 * is. It keeps running totals at equal distances, and doubles that distance when it has too many.
 */
public final class BatchMeans {
    private static final int MOST_POINTS = 4096;
    private static final int BATCHES = 32;
    private static final int LEAST_PACKETS_IN_BATCH = 10;
    private static final double LEAST_LATENCIES_IN_BATCH = 2;

    /** Batches that depend more on each other than this are too short for the correction to hold. */
    private static final double MOST_CORRELATION = 0.5;

    private final List<Totals> points = new ArrayList<>();
    private final long start;
    private long distance;

    /** The packets delivered, and the sum of their latencies in ticks. */
    public record Totals(long packets, long latency) {
        public Totals plus(Totals other) {
            return new Totals(packets + other.packets, latency + other.latency);
        }
    }

    public BatchMeans(long start, Totals atStart, long distance) {
        this.start = start;
        this.distance = distance;
        points.add(atStart);
    }

    /** When it takes its next point. */
    public long nextTime() {
        return start + points.size() * distance;
    }

    public void add(Totals totals) {
        points.add(totals);
        if (points.size() > MOST_POINTS) {
            List<Totals> kept = IntStream.rangeClosed(0, MOST_POINTS / 2)
                    .mapToObj(i -> points.get(2 * i))
                    .toList();
            points.clear();
            points.addAll(kept);
            distance *= 2;
        }
    }

    private int steps() {
        return points.size() - 1;
    }

    /** The mean latency in one of so many nearly equal parts; NaN if too few packets arrived in it. */
    public double mean(int part, int parts) {
        Totals from = points.get(part * steps() / parts);
        Totals to = points.get((part + 1) * steps() / parts);
        long packets = to.packets() - from.packets();
        return packets < LEAST_PACKETS_IN_BATCH
                ? Double.NaN
                : (double) (to.latency() - from.latency()) / (double) packets;
    }

    /** Empty while the batches are too short or too thin to say anything. */
    private Optional<double[]> batches(int count) {
        double[] means =
                IntStream.range(0, count).mapToDouble(part -> mean(part, count)).toArray();
        return (double) (steps() / count * distance) >= LEAST_LATENCIES_IN_BATCH * mean(0, 1)
                        && DoubleStream.of(means).noneMatch(Double::isNaN)
                ? Optional.of(means)
                : Optional.empty();
    }

    /**
     * By the marginal standard error rule (White, 1997): whether the batches that are best left out of the mean all lie
     * in the first half.
     */
    public boolean hasSettled() {
        return batches(BATCHES / 2)
                .filter(means -> IntStream.range(0, 3 * means.length / 4)
                                .boxed()
                                .min(Comparator.comparingDouble(skipped ->
                                        SampleMean.of(DoubleStream.of(means).skip(skipped))
                                                        .deviation()
                                                / Math.sqrt(means.length - skipped)))
                                .orElseThrow()
                        < means.length / 2)
                .isPresent();
    }

    /**
     * Half the width of the mean's 95% interval, in ticks; NaN if that cannot be told yet. It is widened for the
     * correlation between neighbouring batches, as in Skart (Tafazzoli and Wilson, 2011).
     */
    public double ci95() {
        return batches(BATCHES)
                .map(means -> {
                    SampleMean sample = SampleMean.of(DoubleStream.of(means));
                    double products = IntStream.range(1, BATCHES)
                            .mapToDouble(i -> (means[i] - sample.mean()) * (means[i - 1] - sample.mean()))
                            .sum();
                    // The estimate is too low by about 1 / batches.
                    double correlation = sample.deviation() == 0
                            ? 0
                            : Math.max(0, products / (BATCHES - 1) / Math.pow(sample.deviation(), 2) + 1.0 / BATCHES);
                    return correlation > MOST_CORRELATION
                            ? Double.NaN
                            : sample.ci95() * Math.sqrt((1 + correlation) / (1 - correlation));
                })
                .orElse(Double.NaN);
    }
}
