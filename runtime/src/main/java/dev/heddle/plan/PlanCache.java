package dev.heddle.plan;

import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Remembers the last few results of a step of planning, with the problems that it found. Safe across threads. */
final class PlanCache<K, V> {
    private static final int CAPACITY = 4;

    /** The most recent first. */
    private final Deque<Map.Entry<K, Outcome<V>>> outcomes = new ArrayDeque<>();

    private record Outcome<V>(Optional<V> value, List<Problem> problems) {}

    /**
     * The step gets a fresh root site. Its problems are reported to the given one on every call. A key may hold a whole cluster, so
     * it is never hashed, and replaces its equal: the next comparison with the same parts is then one of identity.
     */
    synchronized V get(K key, ProblemSite root, Function<ProblemSite, V> step) {
        Outcome<V> outcome = take(key).orElseGet(() -> {
            ProblemSite own = ProblemSite.root();
            return new Outcome<>(ProblemSite.attempt(() -> step.apply(own)), own.problems());
        });
        outcomes.addFirst(Map.entry(key, outcome));
        if (outcomes.size() > CAPACITY) {
            outcomes.removeLast();
        }
        root.adopt(outcome.problems());
        return outcome.value().orElseThrow(RejectedException::new);
    }

    private Optional<Outcome<V>> take(K key) {
        for (Iterator<Map.Entry<K, Outcome<V>>> known = outcomes.iterator(); known.hasNext(); ) {
            Map.Entry<K, Outcome<V>> entry = known.next();
            if (entry.getKey().equals(key)) {
                known.remove();
                return Optional.of(entry.getValue());
            }
        }
        return Optional.empty();
    }
}
