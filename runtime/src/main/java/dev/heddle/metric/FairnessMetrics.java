package dev.heddle.metric;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How evenly the sources are served. Packets that a host sends to itself are left out. */
public final class FairnessMetrics {
    private static final Metric MEAN = new Metric(
            "sources.accepted.mean",
            Metric.Kind.RATIO,
            "The share of its link's rate that a source delivered to other hosts in the window. Sources that sent to no other, or were down for a part of the window, are left out.");
    private static final Metric LEAST = new Metric(
            "sources.accepted.min",
            Metric.Kind.RATIO,
            "The share of its link's rate that the slowest source delivered to other hosts.");
    private static final Metric JAIN = new Metric(
            "fairness",
            Metric.Kind.RATIO,
            "Jain's index of what the sources delivered: 1 if they are equal, 1/n if one of n sources has all.");

    public static final List<Metric> ALL = List.of(MEAN, LEAST, JAIN);

    private final long[] delivered;
    private final boolean[] active;

    FairnessMetrics(int hosts) {
        delivered = new long[hosts];
        active = new boolean[hosts];
    }

    void add(int source, int destination, int deliveredSize) {
        if (source != destination) {
            active[source] = true;
            delivered[source] += deliveredSize;
        }
    }

    int hosts() {
        return delivered.length;
    }

    void addAll(FairnessMetrics other) {
        CounterArrays.add(delivered, other.delivered);
        for (int source = 0; source < active.length; source++) {
            active[source] |= other.active[source];
        }
    }

    public void leaveOut(int source) {
        active[source] = false;
    }

    /** The capacity is what a host's link carries in the whole window. */
    public static void report(
            List<TrafficCounters> trafficCounters, IntToDoubleFunction capacity, String prefix, MetricValues values) {
        double[] shares = IntStream.range(
                        0,
                        trafficCounters.isEmpty()
                                ? 0
                                : trafficCounters.get(0).fairness().hosts())
                .filter(source -> trafficCounters.stream().anyMatch(counters -> counters.fairness().active[source]))
                .mapToDouble(host -> trafficCounters.stream()
                                .mapToDouble(counters -> (double) counters.fairness().delivered[host])
                                .sum()
                        / capacity.applyAsDouble(host))
                .toArray();
        double sum = DoubleStream.of(shares).sum();
        values.put(prefix, MEAN, sum / shares.length);
        values.put(prefix, LEAST, DoubleStream.of(shares).min().orElse(Double.NaN));
        values.put(
                prefix,
                JAIN,
                sum
                        * sum
                        / shares.length
                        / DoubleStream.of(shares).map(share -> share * share).sum());
    }
}
