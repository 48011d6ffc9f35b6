package dev.heddle.engine.packet.event;

import java.util.Arrays;
import java.util.stream.LongStream;

/** A binary heap of (time, event). */
final class EventHeap {
    private final TieBreak tieBreak;
    private long[] times = new long[64];
    private long[] events = new long[64];
    private int size;

    /** Orders two events of the same time. */
    @FunctionalInterface
    interface TieBreak {
        boolean precedes(long event, long other);
    }

    EventHeap(TieBreak tieBreak) {
        this.tieBreak = tieBreak;
    }

    /** Of the first event; {@link Long#MAX_VALUE} if there is none. */
    long nextTime() {
        return size == 0 ? Long.MAX_VALUE : times[1];
    }

    void add(long time, long event) {
        if (++size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            events = Arrays.copyOf(events, 2 * size);
        }
        siftUp(size, time, event);
    }

    /** The hole sinks to a leaf, and the last event rises from there: rarely far. */
    long remove() {
        long first = events[1];
        long lastTime = times[size];
        long lastEvent = events[size--];
        int hole = 1;
        for (int child = 2; child <= size; child = 2 * hole) {
            child += child < size && precedes(times[child + 1], events[child + 1], child) ? 1 : 0;
            times[hole] = times[child];
            events[hole] = events[child];
            hole = child;
        }
        if (size > 0) {
            siftUp(hole, lastTime, lastEvent);
        }
        return first;
    }

    private void siftUp(int from, long time, long event) {
        int hole = from;
        while (hole > 1 && precedes(time, event, hole >> 1)) {
            times[hole] = times[hole >> 1];
            events[hole] = events[hole >> 1];
            hole >>= 1;
        }
        times[hole] = time;
        events[hole] = event;
    }

    private boolean precedes(long time, long event, int slot) {
        return time == times[slot] ? tieBreak.precedes(event, events[slot]) : time < times[slot];
    }

    /** In no particular order. */
    LongStream events() {
        return Arrays.stream(events, 1, size + 1);
    }
}
