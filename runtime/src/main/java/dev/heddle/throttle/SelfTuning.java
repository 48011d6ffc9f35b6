package dev.heddle.throttle;

import dev.heddle.catalog.Entry;

/**
 * Heddle's own throttle, in two parts. A packet waits while its switch is crowded, so that channels stay free for
 * packets in transit; the longer it has waited, the fuller a switch it may enter, so that no source starves. And a token
 * bucket finds the rate that the host's paths can take: that rate creeps up, and is cut when a packet was blocked
 * beside a busy link. Times are in packet times and rates in shares of the host's link, so one set of constants serves
 * any fabric.
 */
final class SelfTuning implements Throttle {
    static final Entry<Factory> ENTRY = Entry.of(
            "self_tuning",
            "Packets wait while their switch is crowded, and each host finds the rate that its paths can take. It has nothing to set.",
            arguments -> SelfTuning::new);

    private static final double CROWDED = 0.7;
    /** A packet that has waited for so long enters a switch however full. */
    private static final double PATIENCE = 7.5;

    private static final double RETRY = 0.25;
    private static final double LONG_BLOCKING = 2.25;
    private static final double BUSY_LINK = 0.6;
    private static final double RISE = 0.00017;
    private static final double CUT = 0.2;
    private static final double LEAST_RATE = 0.115;
    private static final double BURST = 5;
    private static final long NOT_WAITING = -1;

    private double rate = 1;
    private double tokens = BURST;
    private long lastEntry;
    private long waitingSince = NOT_WAITING;

    @Override
    public long hold(Node node) {
        if (waitingSince == NOT_WAITING) {
            waitingSince = node.now();
        }
        double waited = (double) (node.now() - waitingSince) / node.packetTime();
        boolean crowded = node.congestion() > CROWDED + (1 - CROWDED) * waited / PATIENCE;
        return crowded ? Math.max(1, Math.round(RETRY * node.packetTime())) : 0;
    }

    @Override
    public long pause(long blocked, Node node) {
        double elapsed = (double) (node.now() - lastEntry) / node.packetTime();
        lastEntry = node.now();
        waitingSince = NOT_WAITING;
        tokens = Math.min(BURST, tokens + elapsed * rate) - 1;
        rate = Math.min(1, rate + elapsed * RISE);
        if (blocked > LONG_BLOCKING * node.packetTime() && node.worstCongestion() > BUSY_LINK) {
            rate = Math.max(LEAST_RATE, rate * (1 - CUT));
        }
        return tokens >= 0 ? 0 : Math.round(-tokens / rate * node.packetTime());
    }
}
