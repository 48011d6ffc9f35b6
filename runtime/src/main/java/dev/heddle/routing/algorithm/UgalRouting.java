package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.DragonflyPaths;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.generator.Dragonfly;
import dev.heddle.value.Unit;
import java.util.stream.IntStream;

/**
 * UGAL-L on a dragonfly (Kim, Dally, Scott and Abts, 2008): the first switch compares its own backlog on the minimal
 * path with that on a detour through a random host's switch. The note holds that host and the packet's leg.
 */
final class UgalRouting implements Routing {
    private static final Parameter<Integer> BIAS = Parameter.optional(
            "bias",
            QuantityTypes.count(0, 1_000_000, Unit.FLITS),
            "A packet goes minimally while that backlog is at most this plus the detour's times the ratio of the paths' lengths, on a dragonfly times two. If left out, BookSim's 30 flits on a dragonfly, and 4 elsewhere.");

    private static final int BIAS_ON_DRAGONFLY = 30;
    private static final int BIAS_ELSEWHERE = 4;

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "ugal",
            "Minimal, or by way of a random switch when the minimal port is the more congested. On a dragonfly it is free of deadlock with four channels or more; "
                    + "with three it assigns them as BookSim does, and can deadlock. Elsewhere it is free of deadlock, and needs twice as many channels as the diameter.",
            arguments -> (context, site) -> fit(arguments, context, site),
            BIAS,
            MinimalRouting.CHANNELS);

    // Each leg ends on a global link or at the detour's switch, and crosses at most one local link.
    private static final int LEAVING_FOR_DETOUR = 0;
    private static final int REACHING_DETOUR = 1;
    private static final int LEAVING = 2;
    private static final int ARRIVING = 3;
    private static final int LEG_BITS = 2;

    private final DragonflyPaths paths;
    private final int bias;
    private final ChannelRange[] channelsOfLeg;

    private UgalRouting(DragonflyPaths paths, int bias, int channels) {
        this.paths = paths;
        this.bias = bias;
        channelsOfLeg = channels > 3
                ? ChannelRange.split(channels, 4)
                : IntStream.of(0, 0, 1, 2).mapToObj(ChannelRange::only).toArray(ChannelRange[]::new);
    }

    private static Routing fit(Settings arguments, RoutingContext context, ProblemSite site) {
        int channels = MinimalRouting.usedChannels(arguments, context, site);
        if (!(context.topology() instanceof Dragonfly dragonfly)) {
            return new GraphUgalRouting(
                    context,
                    new GraphPaths(context, channels, 2, site),
                    arguments.find(BIAS).orElse(BIAS_ELSEWHERE));
        }
        context.requireChannels(3, site);
        if (channels < 3) {
            throw MinimalRouting.CHANNELS
                    .in(site)
                    .reject(Rule.TOO_FEW_CHANNELS, "`ugal` needs at least 3 channels", "");
        }
        return new UgalRouting(
                new DragonflyPaths(dragonfly, context.network()),
                arguments.find(BIAS).orElse(BIAS_ON_DRAGONFLY),
                channels);
    }

    @Override
    public void route(Hop hop) {
        int here = hop.switchId();
        int note = hop.entering() ? decide(hop) : hop.note();
        int via = note >> LEG_BITS;
        int leg = note & ((1 << LEG_BITS) - 1);
        if (leg < LEAVING && paths.switchOf(via) == here) {
            leg = LEAVING;
            via = 0;
        }
        int port = paths.port(here, leg < LEAVING ? via : hop.destination());
        if (paths.isGlobal(port)) {
            leg++;
        }
        hop.note(via << LEG_BITS | leg);
        hop.offer(port, channelsOfLeg[leg]);
    }

    private int decide(Hop hop) {
        int here = hop.switchId();
        if (paths.inGroupOf(here, hop.destination())) {
            return ARRIVING;
        }
        int via = hop.draw(paths.hosts());
        if (paths.inGroupOf(here, via)
                || hop.backlog(paths.port(here, hop.destination())) <= 2L * hop.backlog(paths.port(here, via)) + bias) {
            return LEAVING;
        }
        return via << LEG_BITS | LEAVING_FOR_DETOUR;
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return channelsOfLeg[LEAVING_FOR_DETOUR].last() < channelsOfLeg[REACHING_DETOUR].first();
    }

    @Override
    public int classes() {
        return Math.min(channelsOfLeg.length, channelsOfLeg[ARRIVING].last() + 1);
    }

    @Override
    public boolean isAdaptive() {
        return true;
    }
}
