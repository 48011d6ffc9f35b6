package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.Dragonfly;

/** Paths of the fewest links on any graph. A dragonfly has {@link DragonflyMinimalRouting}, which needs fewer channels. */
final class MinimalRouting extends InterSwitchRouting {
    static final Parameter<Integer> CHANNELS = Parameter.optional(
            "channels",
            QuantityTypes.count(1, ChannelRange.MAX_CHANNELS),
            "Uses only the lowest this many channels between switches; all if left out.");

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "minimal",
            "A path of the fewest links for each destination, on higher channels as it gets nearer; it needs as many channels as the diameter. "
                    + "On a dragonfly: local, global, local, with the lower half of the channels before the global link and the upper half from there on.",
            arguments -> (context, site) -> fit(context, usedChannels(arguments, context, site), site),
            CHANNELS);

    private final GraphPaths paths;

    private MinimalRouting(RoutingContext context, GraphPaths paths) {
        super(context);
        this.paths = paths;
    }

    static boolean fits(RoutingContext context) {
        return context.holdsTable(context.network().switches()) && GraphPaths.diameter(context) <= context.channels();
    }

    static Routing fit(RoutingContext context, int channels, ProblemSite site) {
        return context.topology() instanceof Dragonfly dragonfly
                ? new DragonflyMinimalRouting(dragonfly, context, channels)
                : new MinimalRouting(context, new GraphPaths(context, channels, 1, site));
    }

    static int usedChannels(Settings arguments, RoutingContext context, ProblemSite site) {
        int channels = arguments.find(CHANNELS).orElse(context.channels());
        context.requireChannels(channels, site);
        return channels;
    }

    @Override
    public void routeTowards(int target, Hop hop) {
        paths.offer(hop, target, 0);
    }

    @Override
    public int classes() {
        return paths.classes();
    }
}
