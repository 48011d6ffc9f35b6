package dev.heddle.traffic;

import dev.heddle.rule.Site;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;

/** A pattern as a model names it, before it meets a fabric. A host may send to itself. */
@FunctionalInterface
public interface TrafficPattern {
    /** Rejects a fabric whose hosts do not fit the pattern. */
    Destinations fit(Topology topology, Network network, Site site);
}
