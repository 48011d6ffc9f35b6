package dev.heddle.plan;

import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Remembers the last few results of a step of planning, with the problems that it found. Safe across threads. */
final class PlanCache<K, V> {
    private static final int CAPACITY = 4;

    private final Map<K, Outcome<V>> outcomes = new LinkedHashMap<>();

    private record Outcome<V>(Optional<V> value, List<Problem> problems) {}

    /** The step gets a fresh root site. Its problems are reported to the given one on every call. */
    synchronized V get(K key, ProblemSite root, Function<ProblemSite, V> step) {
        Outcome<V> outcome = outcomes.remove(key);
        if (outcome == null) {
            ProblemSite own = ProblemSite.root();
            outcome = new Outcome<>(ProblemSite.attempt(() -> step.apply(own)), own.problems());
        }
        outcomes.put(key, outcome);
        if (outcomes.size() > CAPACITY) {
            outcomes.remove(outcomes.keySet().iterator().next());
        }
        root.adopt(outcome.problems());
        return outcome.value().orElseThrow(RejectedException::new);
    }
}
