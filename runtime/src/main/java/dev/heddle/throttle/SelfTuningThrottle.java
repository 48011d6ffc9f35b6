package dev.heddle.throttle;

import dev.heddle.catalog.CatalogEntry;

/**
 * Heddle's own throttle. A host whose data drains slowly from its switch says so in its packets, and each link at which those
 * wait tells the other packets that cross it. Their acknowledgements bring the news to their sources, which then send at most
 * {@value #MOST_ADVANTAGE} times as fast as the slow one. That news comes late, so a packet also waits while its own switch is crowded.
 *
 * <p>All constants are ratios to the fabric's own times. They were chosen on cases 1 to 36 of {@code ThrottleCase}.
 */
final class SelfTuningThrottle implements Throttle {
    static final CatalogEntry<Factory> ENTRY = CatalogEntry.of(
            "self_tuning",
            "A host sends at most three times as fast as the slowest host that waits for one of its links, which it learns from acknowledgements. It also waits while its switch is crowded. It has nothing to set.",
            arguments -> new Factory() {
                @Override
                public Throttle create() {
                    return new SelfTuningThrottle();
                }

                @Override
                public boolean needsAcknowledgements() {
                    return true;
                }
            });

    private static final int MOST_ADVANTAGE = 3;
    /** A host judges its own rate over so many bufferfuls. */
    private static final double MEMORY = 2;
    /** The packets that a limited host may save up. */
    private static final double BURST = 2;

    /** The share of a switch's channels in use above which it is crowded. */
    private static final double CROWDED = 0.8;
    /** So many packet and hop times after its last packet, a host enters a switch however full. */
    private static final double PATIENCE = 9;
    /** In packet times. */
    private static final double RETRY = 0.25;

    private final DrainTimes heard = new DrainTimes(1);
    private double tokens = BURST;
    private long lastRefill;
    private long lastEntry;
    private long lastBlocking;

    /** The mean of the packet times for which the fabric has blocked each packet. */
    private double blocking;

    private long drainTime;

    @Override
    public long hold(HostSignals host) {
        double spacing = Math.max(1, (double) heard.at(0, host.now()) / (MOST_ADVANTAGE * bufferTime(host)));
        tokens = Math.min(BURST, tokens + (double) (host.now() - lastRefill) / host.packetTime() / spacing);
        lastRefill = host.now();
        if (spacing > 1 && tokens < 0) {
            return Math.max(1, Math.round(-tokens * spacing * host.packetTime()));
        }
        tokens = Math.max(0, tokens);
        return isCrowded(host) ? Math.max(1, Math.round(RETRY * host.packetTime())) : 0;
    }

    private boolean isCrowded(HostSignals host) {
        double waited = (double) (host.now() - lastEntry + lastBlocking)
                / (host.packetTime() + host.fabric().hopTime());
        return host.congestion() > CROWDED + (1 - CROWDED) * waited / PATIENCE;
    }

    @Override
    public long pause(long blocked, HostSignals host) {
        blocking += ((double) blocked / host.packetTime() - blocking) * host.packetTime() / (MEMORY * bufferTime(host));
        // A host that is not this slow could limit no other.
        drainTime = 1 + blocking > MOST_ADVANTAGE ? Math.round((1 + blocking) * bufferTime(host)) : 0;
        lastEntry = host.now();
        lastBlocking = blocked;
        tokens--;
        return 0;
    }

    /** What the host's link takes for a full buffer of its switch, and one packet more. */
    private static double bufferTime(HostSignals host) {
        return host.packetTime() * (1 + host.fabric().portBuffer() / host.packetSize());
    }

    @Override
    public long drainTime() {
        return drainTime;
    }

    @Override
    public void acknowledge(long slowestDrain, HostSignals host) {
        heard.report(0, slowestDrain, host.now());
    }
}
