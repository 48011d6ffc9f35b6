package dev.heddle.throttle;

/** What the paper's two throttles use where a model states nothing. Times are in ticks. */
final class DerivedDurations {
    /** Below 1, so that a host's data in its switch outlasts the pause, and no link idles for it. */
    private static final double PAUSE_SHARE = 0.8;

    /** Random pauses are sometimes far above their mean, so that is lower. */
    private static final double RANDOM_PAUSE_SHARE = 0.5;

    private static final double UNEVEN_SHARE = 0.75;

    private DerivedDurations() {}

    /** The time between two packets at the fabric's capacity, plus one hop. A packet that spans several buffers is blocked more often, in proportion. */
    static double threshold(HostSignals host) {
        FabricScale fabric = host.fabric();
        return host.packetTime() / fabric.capacity() * Math.max(1, 0.5 * host.packetSize() / fabric.buffer())
                + fabric.hopTime();
    }

    static double unevenThreshold(double threshold) {
        return UNEVEN_SHARE * threshold;
    }

    static double pause(HostSignals host) {
        return PAUSE_SHARE * drainTimeAtCapacity(host);
    }

    /** A fault lengthens the pause by the share of the links that a path crosses. */
    static double step(double pause, HostSignals host) {
        return pause * host.fabric().hops() / Math.max(1, host.fabric().links());
    }

    static double probability(HostSignals host) {
        return host.packetTime() / (host.packetTime() + RANDOM_PAUSE_SHARE * drainTimeAtCapacity(host));
    }

    private static double drainTimeAtCapacity(HostSignals host) {
        return host.packetTime()
                * host.fabric().portBuffer()
                / host.packetSize()
                / host.fabric().capacity();
    }
}
