package dev.heddle.routing;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.generator.DragonflyPlus;

/**
 * Shortest paths on any graph. A link's class of channels follows from the links still to go, so it rises along every
 * path and no cycle closes.
 */
public final class GraphPaths implements MinimalPaths {
    public static final Parameter<Integer> CHANNELS = Parameter.optional(
            "channels",
            QuantityTypes.count(1, ChannelRange.MAX_CHANNELS),
            "Uses only the lowest this many channels between switches; all if left out.");

    private final HopCounts counts;
    private final Network network;
    private final int diameter;

    private GraphPaths(RoutingContext context, ProblemSite site) {
        network = context.network();
        context.requireTable(network.switches(), "switches", site);
        diameter = diameter(context);
        counts = new HopCounts(network);
    }

    /** A dragonfly+ has paths of its own, which need fewer channels. */
    public static MinimalPaths of(RoutingContext context, ProblemSite site) {
        return context.topology() instanceof DragonflyPlus groups
                ? new DragonflyPlusPaths(groups, context)
                : new GraphPaths(context, site);
    }

    public static int diameter(RoutingContext context) {
        return Math.max(1, context.distances().diameter());
    }

    /** What a routing with the argument {@link #CHANNELS} may use. */
    public static int usedChannels(Settings arguments, RoutingContext context, ProblemSite site) {
        int channels = arguments.find(CHANNELS).orElse(context.channels());
        context.requireChannels(channels, site);
        return channels;
    }

    /** Divides the channels in use into disjoint classes, or rejects too few. */
    public static ChannelRange[] split(int channels, int classes, RoutingContext context, ProblemSite site) {
        context.requireChannels(classes, site);
        if (channels < classes) {
            throw CHANNELS.in(site)
                    .reject(
                            Rule.TOO_FEW_CHANNELS,
                            "this routing needs %d virtual channels here".formatted(classes),
                            "");
        }
        return ChannelRange.split(channels, classes);
    }

    /** Packets for different hosts spread over the ports that lead nearer. */
    @Override
    public int firstPort(Hop hop, int target) {
        int here = hop.switchId();
        char[] hops = counts.to(target);
        int first = network.port(here, 0);
        int ways = 0;
        for (int port = first; port < first + network.radix(here); port++) {
            ways += counts.leadsNearer(port, hops) ? 1 : 0;
        }
        int port = first - 1;
        for (int left = (hop.destination() + here) % ways; left >= 0; left -= counts.leadsNearer(port, hops) ? 1 : 0) {
            port++;
        }
        return port - first;
    }

    @Override
    public int offer(Hop hop, int target, int course, ChannelRange[] classes) {
        hop.offer(firstPort(hop, target), classes[diameter - links(hop.switchId(), target)]);
        return 0;
    }

    @Override
    public int links(int from, int to) {
        return counts.to(to)[from];
    }

    @Override
    public int drawSwitch(Hop hop) {
        return hop.draw(network.switches());
    }

    @Override
    public int classes() {
        return diameter;
    }
}
