package dev.heddle.engine.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * Links of one capacity, of which every flow so far has used all in equal parts, or none. They have the same load, so
 * their rates are worked out once. The uplinks of a leaf under adaptive routing are such a group.
 */
final class LinkGroup {
    final SharedLane[] lanes;

    /** The jobs that have sent over it. */
    final BitSet jobs = new BitSet();

    int size;
    boolean awaitsDividing;

    private LinkCapacity capacity;

    /** Until the capacity last changed: how long each link had been sending, and how much. */
    private double earlierTicks;

    private double earlierBytes;

    LinkGroup(LinkCapacity capacity, int size, int laneCount) {
        this.capacity = capacity;
        this.size = size;
        lanes = new SharedLane[laneCount];
        Arrays.setAll(lanes, lane -> new SharedLane(this));
    }

    /** So many of its links go on as a group of their own, with the same flows and the same past. It must be divided anew. */
    LinkGroup splitOff(int count) {
        LinkGroup part = new LinkGroup(capacity, count, lanes.length);
        size -= count;
        part.jobs.or(jobs);
        part.earlierTicks = earlierTicks;
        part.earlierBytes = earlierBytes;
        for (int i = 0; i < lanes.length; i++) {
            part.lanes[i].copyFrom(lanes[i]);
        }
        return part;
    }

    /**
     * Sets the loads between which the present levels hold, to within a share of the rate. A link that holds a flow back
     * must stay as it is. Any other must only not overflow, and each lane may use up its part of the room.
     */
    void setBounds(double tolerance) {
        boolean holdsBack = false;
        double room = capacity.rate();
        for (SharedLane lane : lanes) {
            holdsBack |= lane.level < Double.POSITIVE_INFINITY;
            room -= lane.load;
        }
        double slack = tolerance * Math.min(capacity.rate(), capacity.laneLimit());
        for (SharedLane lane : lanes) {
            lane.leastLoad = holdsBack ? lane.load - slack : Double.NEGATIVE_INFINITY;
            lane.mostLoad =
                    slack + (holdsBack ? lane.load : Math.min(capacity.laneLimit(), lane.load + room / lanes.length));
        }
    }

    LinkCapacity capacity() {
        return capacity;
    }

    void setCapacity(LinkCapacity next, long now) {
        earlierTicks = busyTicks(now);
        earlierBytes = carried(now);
        capacity = next;
    }

    /** How long each link has been sending. */
    double busyTicks(long now) {
        return earlierTicks + Math.max(0, carried(now) - earlierBytes) / capacity.lineRate();
    }

    private double carried(long now) {
        return Stream.of(lanes).mapToDouble(lane -> lane.carried(now)).sum();
    }
}
