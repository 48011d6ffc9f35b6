package dev.heddle.routing.detour;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.GraphPaths;
import dev.heddle.routing.Hop;
import dev.heddle.routing.MinimalPaths;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.grid.DimensionOrderPaths;
import dev.heddle.rule.Plural;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.generator.Dragonfly;
import dev.heddle.value.Unit;

/** UGAL-L (Singh, 2005): a switch compares its own backlog on the minimal path with that on one random detour. */
public final class UgalRouting {
    static final Parameter<Integer> BIAS = Parameter.optional(
            "bias",
            QuantityTypes.count(0, 1_000_000, Unit.FLITS),
            "How strongly the minimal path is preferred. A packet takes it while its backlog is at most `bias` plus r times the backlog of the detour. "
                    + "On a dragonfly r is 2, and elsewhere it is the length of the detour over that of the minimal path. "
                    + "If left out, it is an eighth of the buffers of one class of channels. On a dragonfly only the backlog of the channels that each path would take then counts; a stated bias compares whole ports, as BookSim does.");

    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "ugal",
            "Minimal, or by way of a random switch when the minimal port is the more congested. On a dragonfly it is free of deadlock with four channels or more; "
                    + "with three it assigns them as BookSim does, and can deadlock. Elsewhere it is free of deadlock, and needs the channels of `valiant`. "
                    + "A grid is crossed in dimension order, unless it has twice as many channels as its diameter.",
            arguments -> (context, site) -> fit(arguments, context, site),
            BIAS,
            GraphPaths.CHANNELS);

    public static final CatalogEntry<RoutingAlgorithm> PROGRESSIVE = CatalogEntry.of(
            "progressive_adaptive",
            "PAR (Jiang, Kim and Dally, 2009): `ugal` on a dragonfly, where a packet that began on its minimal path decides again at the switch with the global link. It needs five channels.",
            arguments -> (context, site) -> new OnDragonfly(
                    arguments,
                    context,
                    context.channels(),
                    GraphPaths.split(context.channels(), DragonflyDetours.LEGS + 1, context, site),
                    site),
            BIAS);

    private UgalRouting() {}

    private static Routing fit(Settings arguments, RoutingContext context, ProblemSite site) {
        int channels = GraphPaths.usedChannels(arguments, context, site);
        if (context.topology() instanceof Dragonfly) {
            ChannelRange[] three = GraphPaths.split(channels, 3, context, site);
            return new OnDragonfly(
                    arguments,
                    context,
                    channels,
                    channels > 3
                            ? ChannelRange.split(channels, DragonflyDetours.LEGS)
                            : new ChannelRange[] {three[0], three[0], three[1], three[2]},
                    site);
        }
        MinimalPaths legs = DimensionOrderPaths.of(context)
                .filter(any -> channels < 2 * GraphPaths.diameter(context))
                .map(MinimalPaths.class::cast)
                .orElseGet(() -> GraphPaths.of(context, site));
        return new OnGraph(arguments, context, legs, channels, site);
    }

    /**
     * A congested path fills the buffers of one class of channels, so the usual bias is a share of those. A port's backlog
     * on a flit fabric cannot exceed the buffers that minimal packets use, until some packet has taken a detour.
     */
    static int bias(Settings arguments, RoutingContext context, int channels, int classes, ProblemSite site) {
        int minimalChannels = channels - ChannelRange.split(channels, classes)[classes / 2].first();
        int usual = channels / classes * context.buffer() / 8;
        int bias = arguments.find(BIAS).orElse(usual);
        if (!context.prefersTables() && bias >= minimalChannels * context.buffer()) {
            BIAS.in(site)
                    .report(
                            Rule.BIAS_TOO_LARGE,
                            "a bias of %d flits is never exceeded, since minimal packets have buffers of %d flits at a port, so no packet takes a detour"
                                    .formatted(bias, minimalChannels * context.buffer()),
                            "leave `bias` out, which makes it " + Plural.of(usual, "flit"));
        }
        return bias;
    }

    private static final class OnDragonfly extends DragonflyDetours {
        private final int bias;
        private final boolean comparesChannels;

        OnDragonfly(
                Settings arguments,
                RoutingContext context,
                int channels,
                ChannelRange[] channelsOfLeg,
                ProblemSite site) {
            super(context, channelsOfLeg, site);
            bias = bias(arguments, context, channels, classes(), site);
            comparesChannels = !arguments.has(BIAS);
        }

        /** A port's whole backlog hides a full channel behind idle ones, and is the same for two paths that share the port. */
        @Override
        boolean staysMinimal(Hop hop, int via) {
            int minimal = paths.port(hop.switchId(), hop.destination());
            int detour = paths.port(hop.switchId(), via);
            return comparesChannels
                    ? backlog(hop, minimal, true) <= 2L * backlog(hop, detour, false) + bias
                    : hop.backlog(minimal) <= 2L * hop.backlog(detour) + bias;
        }

        @Override
        public boolean isAdaptive() {
            return true;
        }
    }

    private static final class OnGraph extends DetourRouting {
        private final int bias;

        OnGraph(Settings arguments, RoutingContext context, MinimalPaths paths, int channels, ProblemSite site) {
            super(context, paths, channels, true, site);
            bias = bias(arguments, context, channels, classes(), site);
        }

        @Override
        int via(Hop hop, int target) {
            int here = hop.switchId();
            int via = randomSwitch(hop, target);
            if (via == here) {
                return here;
            }
            long direct = hop.backlog(paths.firstPort(hop, target));
            long detour = hop.backlog(paths.firstPort(hop, via));
            return (direct - bias) * paths.links(here, target)
                            <= detour * (paths.links(here, via) + paths.links(via, target))
                    ? here
                    : via;
        }

        @Override
        public boolean isAdaptive() {
            return true;
        }
    }
}
