package dev.heddle.metric;

import org.HdrHistogram.Histogram;

/** Latencies and hops of delivered packets, in constant memory. Percentiles are exact to three digits. */
final class LatencySamples {
    private static final int DIGITS = 3;

    private final Histogram histogram;
    private long count;
    private double latency;
    private double networkLatency;
    private long hops;
    private long longest;

    /** Takes any latency, but allocates only for one above the expected. */
    LatencySamples(long longestExpected) {
        histogram = new Histogram(Math.max(2, longestExpected), DIGITS);
        histogram.setAutoResize(true);
    }

    void add(long packetLatency, long packetNetworkLatency, int packetHops) {
        histogram.recordValue(packetLatency);
        count++;
        latency += (double) packetLatency;
        networkLatency += (double) packetNetworkLatency;
        hops += packetHops;
        longest = Math.max(longest, packetLatency);
    }

    void addAll(LatencySamples other) {
        histogram.add(other.histogram);
        count += other.count;
        latency += other.latency;
        networkLatency += other.networkLatency;
        hops += other.hops;
        longest = Math.max(longest, other.longest);
    }

    double meanLatency() {
        return latency / count;
    }

    double meanNetworkLatency() {
        return networkLatency / count;
    }

    double meanHops() {
        return (double) hops / count;
    }

    double percentile(double percent) {
        return count == 0 ? Double.NaN : (double) Math.min(longest, histogram.getValueAtPercentile(percent));
    }
}
