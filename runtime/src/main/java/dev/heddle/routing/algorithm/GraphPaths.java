package dev.heddle.routing.algorithm;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.HopCounts;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;

/**
 * Shortest paths on any graph, in one leg or several. A link's class of channels follows from the leg and from the
 * links still to go in it, so it rises along every route and no cycle closes.
 */
final class GraphPaths {
    final HopCounts counts;
    private final Network network;
    private final int diameter;
    private final ChannelRange[] classes;

    GraphPaths(RoutingContext context, int channels, int legs, ProblemSite site) {
        network = context.network();
        context.requireTable(network.switches(), "switches", site);
        diameter = diameter(context);
        context.requireChannels(legs * diameter, site);
        if (channels < legs * diameter) {
            throw MinimalRouting.CHANNELS
                    .in(site)
                    .reject(
                            Rule.TOO_FEW_CHANNELS,
                            "this routing needs %d virtual channels here".formatted(legs * diameter),
                            "");
        }
        counts = new HopCounts(network);
        classes = ChannelRange.split(channels, legs * diameter);
    }

    static int diameter(RoutingContext context) {
        return Math.max(1, context.distances().diameter());
    }

    /** A local port that leads nearer to another switch. Packets with different numbers spread over those that do. */
    int port(int here, int target, int spread) {
        char[] hops = counts.to(target);
        int first = network.port(here, 0);
        int ways = 0;
        for (int port = first; port < first + network.radix(here); port++) {
            ways += counts.leadsNearer(port, hops) ? 1 : 0;
        }
        int port = first - 1;
        for (int left = (spread + here) % ways; left >= 0; left -= counts.leadsNearer(port, hops) ? 1 : 0) {
            port++;
        }
        return port - first;
    }

    void offer(Hop hop, int target, int leg) {
        hop.offer(
                port(hop.switchId(), target, hop.destination()),
                classes[(leg + 1) * diameter - counts.to(target)[hop.switchId()]]);
    }

    int classes() {
        return classes.length;
    }
}
