package dev.heddle.routing.detour;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.DragonflyPaths;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.Dragonfly;
import java.util.stream.Stream;

/**
 * Routes of a dragonfly that may go by way of a random host's switch in another group (Kim, Dally, Scott and Abts,
 * 2008). The note holds that host and the packet's leg.
 */
abstract class DragonflyDetours implements Routing {
    static final int LEGS = 4;

    // Each leg ends on a global link or at the detour's switch, and crosses at most one local link.
    private static final int LEAVING_FOR_DETOUR = 0;
    private static final int LEAVING = 2;
    private static final int ARRIVING = 3;

    /** On the first local link of a minimal path, after which the packet decides again. */
    private static final int UNDECIDED = 4;

    private static final int LEG_BITS = 3;

    final DragonflyPaths paths;
    private final ChannelRange[] channelsOfLeg;

    /** With a fifth class, a packet may decide a second time. */
    DragonflyDetours(RoutingContext context, ChannelRange[] channelsOfLeg, ProblemSite site) {
        paths = new DragonflyPaths(context.require(Dragonfly.class, "a dragonfly", site), context.network());
        this.channelsOfLeg = channelsOfLeg.clone();
    }

    /** The destination and the detour's host are both in other groups. */
    abstract boolean staysMinimal(Hop hop, int via);

    @Override
    public final void route(Hop hop) {
        int here = hop.switchId();
        int note = hop.entering() || hop.note() == UNDECIDED ? decide(hop) : hop.note();
        int via = note >> LEG_BITS;
        int leg = note & ((1 << LEG_BITS) - 1);
        if (leg < LEAVING && paths.switchOf(via) == here) {
            leg = LEAVING;
            via = 0;
        }
        int port = paths.port(here, leg < LEAVING ? via : hop.destination());
        leg = legOn(port, leg, hop);
        hop.note(via << LEG_BITS | leg);
        hop.offer(port, channelsOfLeg[leg]);
    }

    private int decide(Hop hop) {
        if (paths.inGroupOf(hop.switchId(), hop.destination())) {
            return ARRIVING;
        }
        int via = hop.draw(paths.hosts());
        return paths.inGroupOf(hop.switchId(), via) || staysMinimal(hop, via)
                ? LEAVING
                : via << LEG_BITS | LEAVING_FOR_DETOUR;
    }

    private int legOn(int port, int leg, Hop hop) {
        if (paths.isGlobal(port)) {
            return leg + 1;
        }
        return channelsOfLeg.length > LEGS && leg == LEAVING && hop.entering() ? UNDECIDED : leg;
    }

    /** Of the channels that a packet which decides now would take on a port. */
    final int backlog(Hop hop, int port, boolean isMinimal) {
        return hop.backlog(port, channelsOfLeg[legOn(port, isMinimal ? LEAVING : LEAVING_FOR_DETOUR, hop)]);
    }

    @Override
    public final boolean isDeadlockFreeByConstruction() {
        return channelsOfLeg[0].last() < channelsOfLeg[1].first();
    }

    @Override
    public final int classes() {
        return (int) Stream.of(channelsOfLeg).distinct().count();
    }
}
