package dev.heddle.engine.packet.event;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Pending events, earliest first. Most come a fixed delay after their cause, and so are scheduled in the order in which
 * they fall due: those wait in plain <em>lines</em>, and only the rest in a heap. At equal times the lowest number among
 * the fronts of the lines and the heap goes first.
 */
public final class EventQueue {
    /** For an event whose delay follows no rule. */
    public static final int NO_LINE = -1;

    private final EventHeap heap = new EventHeap();
    private final Line[] lines;
    private long time;

    /** A ring of (time, event) in the order of time. */
    private static final class Line {
        long[] ring = new long[64];
        int first;
        int size;
        long frontTime = Long.MAX_VALUE;
        long lastTime;

        void add(long time, int event) {
            if (size == ring.length) {
                long[] larger = Arrays.copyOf(ring, 2 * size);
                System.arraycopy(ring, 0, larger, size, first);
                ring = larger;
            }
            int slot = (first + size) & (ring.length - 1);
            ring[slot] = time;
            ring[slot + 1] = event;
            size += 2;
            lastTime = time;
            frontTime = ring[first];
        }

        int frontEvent() {
            return (int) ring[first + 1];
        }

        int remove() {
            int event = frontEvent();
            first = (first + 2) & (ring.length - 1);
            size -= 2;
            frontTime = size == 0 ? Long.MAX_VALUE : ring[first];
            return event;
        }
    }

    public EventQueue(int lineCount) {
        lines = Stream.generate(Line::new).limit(lineCount).toArray(Line[]::new);
    }

    /** The line is a hint: an event that would be out of order there goes to the heap. Events are not negative. */
    public void add(int line, long due, int event) {
        if (line != NO_LINE && due >= lines[line].lastTime) {
            lines[line].add(due, event);
        } else {
            heap.add(due, event);
        }
    }

    /** Removes the next event if it is due before the limit; otherwise returns -1. */
    public int removeBefore(long limit) {
        Line earliest = null;
        time = heap.nextTime();
        for (Line line : lines) {
            if (line.frontTime < time
                    || (line.frontTime == time
                            && line.frontEvent() < (earliest == null ? heap.nextEvent() : earliest.frontEvent()))) {
                earliest = line;
                time = line.frontTime;
            }
        }
        return time >= limit ? -1 : earliest == null ? heap.remove() : earliest.remove();
    }

    /** Of the event just removed. */
    public long time() {
        return time;
    }
}
