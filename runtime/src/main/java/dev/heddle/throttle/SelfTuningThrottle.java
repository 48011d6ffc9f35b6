package dev.heddle.throttle;

import dev.heddle.catalog.CatalogEntry;

/**
 * Heddle's own throttle, in two parts. A token bucket finds the rate that the host's paths can take: that rate creeps
 * up, and is cut when an acknowledgement shows that a packet queued for long. And since that news comes late, a packet
 * waits while its own switch is crowded; the longer ago the last one started, the fuller a switch it may enter, so that
 * no source starves. Times are in packet times and rates in shares of the host's link, so one set of constants serves
 * any fabric.
 */
final class SelfTuningThrottle implements Throttle {
    static final CatalogEntry<Factory> ENTRY = CatalogEntry.of(
            "self_tuning",
            "Each host finds the rate that its paths can take from the delay of its packets, and waits while its switch is crowded. It has nothing to set.",
            arguments -> SelfTuningThrottle::new);

    // The constants come from a random search over three patterns on a torus with up to 32 failed links.
    private static final double LONG_QUEUEING = 22;
    private static final double LONG_QUEUEING_PER_HOP = 1.75;
    private static final double RISE = 0.00022;
    /** After so long without a cut the rate rises twice as fast, and then ever faster. */
    private static final double CALM = 210;
    /** A host with nothing to send is no cause of overload, and gets its rate back sooner. */
    private static final double IDLE_RISE = 0.005;

    private static final double CUT = 0.25;
    /** In a jam acknowledgements take long, so being blocked for so long also cuts a rate that is above that one. */
    private static final double LONG_BLOCKING = 13.5;

    private static final double BLOCKED_RATE = 0.17;
    private static final double LEAST_RATE = 0.05;
    private static final double BURST = 5;
    private static final double CROWDED = 0.81;
    /** So long after its last packet, a host enters a switch however full. */
    private static final double PATIENCE = 9;

    private static final double RETRY = 0.25;

    private double rate = 1;
    private double tokens = BURST;
    private long lastEntry;
    private long lastBlocking;
    private long lastCut;
    private long idleFrom;

    @Override
    public long hold(HostSignals node) {
        if (node.now() > idleFrom) {
            rate = Math.min(1, rate + IDLE_RISE * (double) (node.now() - idleFrom) / node.packetTime());
        }
        idleFrom = Long.MAX_VALUE;
        double waited = (double) (node.now() - lastEntry + lastBlocking) / node.packetTime();
        boolean crowded = node.congestion() > CROWDED + (1 - CROWDED) * waited / PATIENCE;
        return crowded ? Math.max(1, Math.round(RETRY * node.packetTime())) : 0;
    }

    @Override
    public long pause(long blocked, HostSignals node) {
        double elapsed = (double) (node.now() - lastEntry) / node.packetTime();
        lastEntry = node.now();
        lastBlocking = blocked;
        tokens = Math.min(BURST, tokens + elapsed * rate) - 1;
        double calm = (double) (node.now() - lastCut) / node.packetTime() / CALM;
        rate = Math.min(1, rate + elapsed * RISE * (1 + calm * calm));
        if (blocked > LONG_BLOCKING * node.packetTime() && rate > BLOCKED_RATE) {
            rate *= 1 - CUT;
            lastCut = node.now();
        }
        long pause = tokens >= 0 ? 0 : Math.round(-tokens / rate * node.packetTime());
        idleFrom = node.now() + pause;
        return pause;
    }

    /** Packets that were sent before the last cut say nothing of its effect. */
    @Override
    public void acknowledge(long sent, long queueing, int hops, HostSignals node) {
        if (sent >= lastCut && (double) queueing > (LONG_QUEUEING + hops * LONG_QUEUEING_PER_HOP) * node.packetTime()) {
            rate = Math.max(LEAST_RATE, rate * (1 - CUT));
            lastCut = node.now();
        }
    }
}
