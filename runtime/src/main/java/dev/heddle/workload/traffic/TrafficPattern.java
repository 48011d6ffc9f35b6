package dev.heddle.workload.traffic;

import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;

/** A pattern as a model names it, with its arguments, but not yet fitted to a fabric. A host may send to itself. */
@FunctionalInterface
public interface TrafficPattern {
    /** Rejects a fabric whose hosts do not fit the pattern. */
    DestinationDistribution fit(Topology topology, Network network, ProblemSite site);
}
