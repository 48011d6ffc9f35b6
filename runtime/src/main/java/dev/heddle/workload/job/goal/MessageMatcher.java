package dev.heddle.workload.job.goal;

import dev.heddle.workload.job.goal.GoalSchedule.Operation;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pairs the sends that have arrived with the receives that have been posted, each in their order, as MPI does. */
final class MessageMatcher {
    static final int NONE = -1;

    private final GoalSchedule schedule;
    private final boolean hasWildcards;

    /** A send stands under each envelope that matches it. It stays under the others when one takes it. */
    private final Map<Envelope, Deque<Entry>> arrived = new HashMap<>();

    private final Map<Envelope, Deque<Entry>> posted = new HashMap<>();
    private final BitSet matched = new BitSet();
    private int entries;

    private record Envelope(int to, int from, long tag) implements Comparable<Envelope> {
        private static final Comparator<Envelope> ORDER = Comparator.comparingInt(Envelope::to)
                .thenComparingInt(Envelope::from)
                .thenComparingLong(Envelope::tag);

        /** Keeps a hash table fast where many envelopes have one hash code. */
        @Override
        public int compareTo(Envelope other) {
            return ORDER.compare(this, other);
        }
    }

    private record Entry(int operation, int order) {}

    MessageMatcher(GoalSchedule schedule, boolean hasWildcards) {
        this.schedule = schedule;
        this.hasWildcards = hasWildcards;
    }

    /** Returns the receive that takes it, or {@link #NONE}. */
    int arrive(int send) {
        List<Envelope> envelopes = envelopes(schedule.get(send));
        Envelope earliest = null;
        int order = Integer.MAX_VALUE;
        for (Envelope envelope : envelopes) {
            Deque<Entry> receives = posted.get(envelope);
            if (receives != null && receives.element().order() < order) {
                order = receives.element().order();
                earliest = envelope;
            }
        }
        if (earliest == null) {
            envelopes.forEach(envelope -> add(arrived, envelope, send));
            return NONE;
        }
        matched.set(send);
        return take(posted, earliest);
    }

    private List<Envelope> envelopes(Operation send) {
        Envelope exact = new Envelope(send.peer(), send.rank(), send.tag());
        return hasWildcards
                ? List.of(
                        exact,
                        new Envelope(send.peer(), GoalSchedule.ANY, send.tag()),
                        new Envelope(send.peer(), send.rank(), GoalSchedule.ANY),
                        new Envelope(send.peer(), GoalSchedule.ANY, GoalSchedule.ANY))
                : List.of(exact);
    }

    /** Returns whether a message was there for it. */
    boolean post(int receive) {
        Operation operation = schedule.get(receive);
        Envelope envelope = new Envelope(operation.rank(), operation.peer(), operation.tag());
        for (int send = take(arrived, envelope); send != NONE; send = take(arrived, envelope)) {
            if (!matched.get(send)) {
                matched.set(send);
                return true;
            }
        }
        add(posted, envelope, receive);
        return false;
    }

    /** Whether a receive has taken this send. */
    boolean isMatched(int send) {
        return matched.get(send);
    }

    private void add(Map<Envelope, Deque<Entry>> queues, Envelope envelope, int operation) {
        queues.computeIfAbsent(envelope, first -> new ArrayDeque<>(1)).add(new Entry(operation, entries++));
    }

    private static int take(Map<Envelope, Deque<Entry>> queues, Envelope envelope) {
        Deque<Entry> queue = queues.get(envelope);
        if (queue == null) {
            return NONE;
        }
        if (queue.size() == 1) {
            queues.remove(envelope);
        }
        return queue.remove().operation();
    }
}
