package dev.heddle.engine.flow;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Links of one capacity, of which every flow so far has used all in equal parts, or none. They have the same load, so
 * their rates are worked out once. The uplinks of a leaf under adaptive routing are such a group.
 */
final class LinkGroup {
    final SharedLane[] lanes;

    /** The jobs that have sent over it. */
    final BitSet jobs = new BitSet();

    int size;
    boolean holdsBack;
    boolean awaitsDividing;

    private LinkCapacity capacity;
    private double leastLimit;
    private double load;
    private double busyTicks;
    private long countedUntil;

    LinkGroup(LinkCapacity capacity, int size, int laneCount) {
        this.capacity = capacity;
        leastLimit = Math.min(capacity.rate(), capacity.laneLimit());
        this.size = size;
        lanes = new SharedLane[laneCount];
        Arrays.setAll(lanes, lane -> new SharedLane(this));
    }

    /** So many of its links go on as a group of their own, with the same flows and the same past. */
    LinkGroup splitOff(int count) {
        LinkGroup part = new LinkGroup(capacity, count, lanes.length);
        size -= count;
        part.jobs.or(jobs);
        part.holdsBack = holdsBack;
        part.load = load;
        part.busyTicks = busyTicks;
        part.countedUntil = countedUntil;
        for (int i = 0; i < lanes.length; i++) {
            SharedLane copy = part.lanes[i];
            copy.level = lanes[i].level;
            copy.load = lanes[i].load;
            copy.settledLoad = lanes[i].settledLoad;
            lanes[i].uses.forEach(use -> copy.add(use.flow, use.part));
        }
        return part;
    }

    void changeLoad(SharedLane lane, double by, long now) {
        busyTicks(now);
        lane.load += by;
        load += by;
    }

    /** Whether a change of this lane's load has made the levels wrong, by more than a share of the link's rate. */
    boolean isOutOfBalance(SharedLane lane, double tolerance) {
        double slack = tolerance * leastLimit;
        return holdsBack
                ? Math.abs(lane.load - lane.settledLoad) > slack
                : load > capacity.rate() + slack || lane.load > capacity.laneLimit() + slack;
    }

    LinkCapacity capacity() {
        return capacity;
    }

    void setCapacity(LinkCapacity next, long now) {
        busyTicks(now);
        capacity = next;
        leastLimit = Math.min(next.rate(), next.laneLimit());
    }

    /** How long each link has been sending.  */
    double busyTicks(long now) {
        if (now != countedUntil) {
            busyTicks += Math.max(0, load) / capacity.lineRate() * (double) (now - countedUntil);
            countedUntil = now;
        }
        return busyTicks;
    }
}
