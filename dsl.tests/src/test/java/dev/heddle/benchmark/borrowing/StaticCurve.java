package dev.heddle.benchmark.borrowing;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The blocking of the static thresholds against a cost, on one sample of the traffic. */
record StaticCurve(List<Outcome> thresholds, ToDoubleFunction<Outcome> cost) {
    boolean costsMoreThan(Outcome contender) {
        return cost.applyAsDouble(contender) < leastCost();
    }

    /**
     * The least blocking within a budget, of one threshold or on the line between any two. A budget that no threshold
     * meets is raised to the cheapest one's cost. Both choices favour the static thresholds.
     */
    double blockingAt(double budget) {
        double allowed = Math.max(budget, leastCost());
        double least = Double.POSITIVE_INFINITY;
        for (Outcome cheap : thresholds) {
            double from = cost.applyAsDouble(cheap);
            if (from > allowed) {
                continue;
            }
            for (Outcome dear : thresholds) {
                double to = cost.applyAsDouble(dear);
                double share = to > allowed ? (allowed - from) / (to - from) : 0;
                least = Math.min(least, cheap.blocking() + share * (dear.blocking() - cheap.blocking()));
            }
        }
        return least;
    }

    private double leastCost() {
        return thresholds.stream().mapToDouble(cost).min().orElseThrow();
    }
}
