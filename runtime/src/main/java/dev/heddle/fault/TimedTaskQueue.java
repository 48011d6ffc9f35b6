package dev.heddle.fault;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongConsumer;

/** Tasks by their time; at equal times, in the order in which they were added. */
final class TimedTaskQueue {
    private final Queue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::time).thenComparingLong(Task::number));
    private long added;

    private record Task(long time, long number, LongConsumer work) {}

    /** The work is told its time. */
    void add(long time, LongConsumer work) {
        tasks.add(new Task(time, added++, work));
    }

    /** {@link Long#MAX_VALUE} if nothing is left. */
    long nextTime() {
        return tasks.isEmpty() ? Long.MAX_VALUE : tasks.element().time();
    }

    /** Does all that is due by then, also what that adds. */
    void runUntil(long time) {
        while (!tasks.isEmpty() && nextTime() <= time) {
            Task task = tasks.remove();
            task.work().accept(task.time());
        }
    }

    int size() {
        return tasks.size();
    }
}
