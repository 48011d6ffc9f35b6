package dev.heddle.metric;

import java.util.stream.LongStream;

/** Counts what happens to the packets of one traffic. Sources may report a creation late, with its true time. */
public final class Tally {
    private static final double GROWTH_SHARE = 0.01;
    private static final double NOISE_DEVIATIONS = 4;

    private final Window window;
    private final Samples createdInWindow = new Samples();
    private final Samples deliveredInWindow = new Samples();
    private final long[] growthByQuarter = new long[4];
    private final Counts counts = new Counts();
    private long outstanding;
    private long backlogAtStart;
    private long lastDelivery;

    /** The figures that add up across traffics. Sizes are in the engine's unit. */
    static final class Counts {
        long created;
        long delivered;
        long dropped;
        long inFlight;
        long windowCreated;
        long windowBlocked;
        long windowOfferedSize;
        long windowAcceptedSize;
    }

    public Tally(Window window) {
        this.window = window;
    }

    /** A packet that will be sent. */
    public void queued(long time, int size) {
        countCreation(time, size);
        if (window.contains(time)) {
            outstanding++;
        }
        changeBacklog(time, 1);
    }

    /** A packet that found its source's queue full. */
    public void blocked(long time, int size) {
        unreachable(time, size);
        if (window.contains(time)) {
            counts.windowBlocked++;
        }
    }

    /** A packet with no way to its destination. */
    public void unreachable(long time, int size) {
        countCreation(time, size);
        counts.dropped++;
    }

    private void countCreation(long time, int size) {
        counts.created++;
        if (window.contains(time)) {
            counts.windowCreated++;
            counts.windowOfferedSize += size;
        }
    }

    /** Some of a packet has reached its destination. */
    public void received(long now, int size) {
        if (window.contains(now)) {
            counts.windowAcceptedSize += size;
        }
    }

    /** All of a packet has reached its destination. */
    public void delivered(long now, long created, long injected, int hops) {
        counts.delivered++;
        lastDelivery = now;
        changeBacklog(now, -1);
        if (window.contains(created)) {
            outstanding--;
            createdInWindow.add(now - created, now - injected, hops);
        }
        if (window.contains(now)) {
            deliveredInWindow.add(now - created, now - injected, hops);
        }
    }

    /** Packets found at a source or in the fabric when the run has ended. */
    public void leftOver(long packets) {
        counts.inFlight += packets;
    }

    private void changeBacklog(long time, int packets) {
        if (time < window.start()) {
            backlogAtStart += packets;
        } else if (time < window.end()) {
            growthByQuarter[window.quarter(time)] += packets;
        }
    }

    /** Whether every packet so far reported as created in the window has arrived. */
    public boolean isSettled() {
        return outstanding == 0;
    }

    public long lastDelivery() {
        return lastDelivery;
    }

    /**
     * Whether undelivered packets piled up through the window: by over 1% of those created in each of its quarters, and
     * in all by more than a steady backlog of that size swings. A window too short for the fabric to fill says nothing.
     */
    public boolean pilesUp() {
        long growth = LongStream.of(growthByQuarter).sum();
        double quarterShare = GROWTH_SHARE * (double) counts.windowCreated / growthByQuarter.length;
        return LongStream.of(growthByQuarter).allMatch(quarter -> (double) quarter > quarterShare)
                && (double) growth > NOISE_DEVIATIONS * Math.sqrt((double) (2 * backlogAtStart + growth))
                && deliveredInWindow.meanNetworkLatency() < (double) window.middle();
    }

    Counts counts() {
        return counts;
    }

    Samples samples(boolean drained) {
        return drained ? createdInWindow : deliveredInWindow;
    }
}
