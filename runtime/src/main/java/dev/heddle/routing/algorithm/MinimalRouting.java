package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.routing.GraphPaths;
import dev.heddle.routing.MinimalPathRouting;
import dev.heddle.routing.MinimalPaths;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Topology;
import dev.heddle.topology.generator.Dragonfly;
import dev.heddle.topology.generator.DragonflyPlus;
import dev.heddle.topology.generator.GroupedTopology;
import dev.heddle.topology.generator.PolarFly;
import dev.heddle.topology.generator.RegularTopology;

/** Paths of the fewest links on any graph. A dragonfly has {@link DragonflyMinimalRouting}, which needs fewer channels. */
final class MinimalRouting {
    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "minimal",
            "A path of the fewest links for each destination, on higher channels as it gets nearer; it needs as many channels as the diameter. "
                    + "On a dragonfly: local, global, local, with the lower half of the channels before the global link and the upper half from there on. A dragonfly+ needs one channel.",
            arguments -> (context, site) -> fit(context, GraphPaths.usedChannels(arguments, context, site), site),
            GraphPaths.CHANNELS);

    private MinimalRouting() {}

    /** Whether it is the topology's usual routing, and has channels enough to be free of deadlock. */
    static boolean suits(RoutingContext context) {
        Topology topology = context.topology();
        if (topology instanceof GroupedTopology) {
            return topology instanceof DragonflyPlus || context.channels() >= 2;
        }
        return (topology instanceof RegularTopology || topology instanceof PolarFly)
                && context.holdsTable(context.network().switches())
                && GraphPaths.diameter(context) <= context.channels();
    }

    static Routing fit(RoutingContext context, int channels, ProblemSite site) {
        if (context.topology() instanceof Dragonfly dragonfly) {
            return new DragonflyMinimalRouting(dragonfly, context, channels);
        }
        MinimalPaths paths = GraphPaths.of(context, site);
        return new MinimalPathRouting(context, paths, GraphPaths.split(channels, paths.classes(), context, site));
    }
}
