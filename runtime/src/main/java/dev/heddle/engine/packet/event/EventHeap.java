package dev.heddle.engine.packet.event;

import java.util.Arrays;

/** A binary heap of (time, event). Events of the same time come in the order of their numbers. */
final class EventHeap {
    private long[] times = new long[64];
    private int[] events = new int[64];
    private int size;

    /** Of the first event; {@link Long#MAX_VALUE} if there is none. */
    long nextTime() {
        return size == 0 ? Long.MAX_VALUE : times[1];
    }

    int nextEvent() {
        return events[1];
    }

    void add(long time, int event) {
        if (++size + 1 >= times.length) {
            times = Arrays.copyOf(times, 2 * times.length);
            events = Arrays.copyOf(events, 2 * events.length);
        }
        siftUp(size, time, event);
    }

    /** The hole sinks to a leaf without a branch on the keys, and the last event rises from there: rarely far. */
    int remove() {
        int first = events[1];
        long lastTime = times[size];
        int lastEvent = events[size];
        times[size--] = Long.MAX_VALUE / 4;
        int hole = 1;
        for (int child = 2; child <= size; child = 2 * hole) {
            child += precedes(times[child + 1], events[child + 1], child);
            times[hole] = times[child];
            events[hole] = events[child];
            hole = child;
        }
        if (size > 0) {
            siftUp(hole, lastTime, lastEvent);
        }
        return first;
    }

    private void siftUp(int from, long time, int event) {
        int hole = from;
        while (hole > 1 && precedes(time, event, hole >> 1) == 1) {
            times[hole] = times[hole >> 1];
            events[hole] = events[hole >> 1];
            hole >>= 1;
        }
        times[hole] = time;
        events[hole] = event;
    }

    /** 1 if the given event comes before the one in the slot, else 0. The events' difference borrows from the times'. */
    private int precedes(long time, int event, int slot) {
        return (int) ((time - times[slot] + ((event - events[slot]) >> 31)) >>> 63);
    }
}
