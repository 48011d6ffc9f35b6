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
import dev.heddle.rule.Plural;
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
            "How strongly the minimal path is preferred. A packet takes it while its backlog is at most `bias` plus r times the backlog of the detour. "
                    + "On a dragonfly r is 2, and elsewhere it is the length of the detour over that of the minimal path. "
                    + "If left out, it is an eighth of the buffers of one class of channels. On a dragonfly only the backlog of the channels that each path would take then counts; a stated bias compares whole ports, as BookSim does.");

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
    private final boolean comparesChannels;
    private final ChannelRange[] channelsOfLeg;

    private UgalRouting(DragonflyPaths paths, int bias, boolean comparesChannels, int channels) {
        this.paths = paths;
        this.comparesChannels = comparesChannels;
        this.bias = bias;
        channelsOfLeg = channels > 3
                ? ChannelRange.split(channels, 4)
                : IntStream.of(0, 0, 1, 2).mapToObj(ChannelRange::only).toArray(ChannelRange[]::new);
    }

    private static Routing fit(Settings arguments, RoutingContext context, ProblemSite site) {
        int channels = MinimalRouting.usedChannels(arguments, context, site);
        if (!(context.topology() instanceof Dragonfly dragonfly)) {
            GraphPaths paths = new GraphPaths(context, channels, 2, site);
            return new GraphUgalRouting(context, paths, bias(arguments, context, channels, paths.classes(), site));
        }
        context.requireChannels(3, site);
        if (channels < 3) {
            throw MinimalRouting.CHANNELS
                    .in(site)
                    .reject(Rule.TOO_FEW_CHANNELS, "`ugal` needs at least 3 channels", "");
        }
        return new UgalRouting(
                new DragonflyPaths(dragonfly, context.network()),
                bias(arguments, context, channels, Math.min(channels, 4), site),
                !arguments.has(BIAS),
                channels);
    }

    /**
     * A congested path fills the buffers of one class of channels, so the usual bias is a share of those. A port's backlog on a flit
     * fabric cannot exceed the buffers that minimal packets use, until some packet has taken a detour.
     */
    private static int bias(Settings arguments, RoutingContext context, int channels, int classes, ProblemSite site) {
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
                || prefersMinimal(hop, paths.port(here, hop.destination()), paths.port(here, via))) {
            return LEAVING;
        }
        return via << LEG_BITS | LEAVING_FOR_DETOUR;
    }

    /** A port's whole backlog hides a full channel behind idle ones, and is the same for two paths that share the port. */
    private boolean prefersMinimal(Hop hop, int minimal, int detour) {
        if (!comparesChannels) {
            return hop.backlog(minimal) <= 2L * hop.backlog(detour) + bias;
        }
        return hop.backlog(minimal, channelsOfLeg[paths.isGlobal(minimal) ? ARRIVING : LEAVING])
                <= 2L
                                * hop.backlog(
                                        detour,
                                        channelsOfLeg[paths.isGlobal(detour) ? REACHING_DETOUR : LEAVING_FOR_DETOUR])
                        + bias;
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
