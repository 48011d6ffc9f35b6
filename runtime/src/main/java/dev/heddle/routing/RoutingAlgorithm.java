package dev.heddle.routing;

import dev.heddle.rule.ProblemSite;
import java.util.Optional;

/** A routing as a model names it, with its arguments, but not yet fitted to a fabric. */
@FunctionalInterface
public interface RoutingAlgorithm {
    /** Rejects a fabric that the algorithm cannot route. Cheap: tables are built when first used. */
    Routing fit(RoutingContext context, ProblemSite site);

    /** Whether it chooses a routing that fits the channels, in place of asking for them. */
    default boolean adaptsToChannels() {
        return false;
    }

    /** What it stands for in an experiment in which links between switches fail. */
    default RoutingAlgorithm underFaults() {
        return this;
    }

    /** The name of the routing that it picks for a fabric, if it only stands for another. */
    default Optional<String> choice(RoutingContext context) {
        return Optional.empty();
    }

    /** Whether a subnet that it does not fit is rejected even if no study uses it. */
    default boolean isAlwaysChecked() {
        return false;
    }
}
