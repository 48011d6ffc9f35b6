package dev.heddle.workload.job;

import dev.heddle.value.MeasurementWindow;
import java.util.PriorityQueue;
import java.util.function.LongConsumer;

/**
 * What is due in a run's jobs. Events of one time happen in the order of their numbers. A message draws its numbers
 * when it is sent, so the order in which an engine reports changes nothing.
 */
final class JobEvents {
    private final PriorityQueue<Event> queue = new PriorityQueue<>();
    private long numbers;

    private record Event(long time, long number, LongConsumer action) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return time != other.time ? Long.compare(time, other.time) : Long.compare(number, other.number);
        }
    }

    /** The first of so many numbers in a row. */
    long drawNumbers(int count) {
        numbers += count;
        return numbers - count;
    }

    void add(long time, LongConsumer action) {
        add(time, drawNumbers(1), action);
    }

    /** What lies beyond the end of simulated time never happens. */
    void add(long time, long number, LongConsumer action) {
        if (time < MeasurementWindow.OPEN) {
            queue.add(new Event(time, number, action));
        }
    }

    long nextTime() {
        return queue.isEmpty() ? Long.MAX_VALUE : queue.element().time();
    }

    void runUntil(long time) {
        while (!queue.isEmpty() && queue.element().time() <= time) {
            Event event = queue.remove();
            event.action().accept(event.time());
        }
    }
}
