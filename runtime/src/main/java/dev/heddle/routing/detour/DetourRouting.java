package dev.heddle.routing.detour;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.GraphPaths;
import dev.heddle.routing.Hop;
import dev.heddle.routing.HopCounts;
import dev.heddle.routing.MinimalPaths;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import java.util.Arrays;

/**
 * A minimal path to a switch that the first one picks, and another from there, each on channels of its own. The note
 * holds that switch's number plus 1 while the packet is on its way there, above the course of its present path.
 */
abstract class DetourRouting implements Routing {
    final MinimalPaths paths;
    private final Network network;
    private final ChannelRange anyChannel;
    private final ChannelRange[] toDetour;
    private final ChannelRange[] toDestination;
    private final boolean leavesEarly;

    /** @param leavesEarly whether a packet that passes its destination on the way out leaves there */
    DetourRouting(RoutingContext context, MinimalPaths paths, int channels, boolean leavesEarly, ProblemSite site) {
        this.paths = paths;
        this.leavesEarly = leavesEarly;
        network = context.network();
        anyChannel = context.allChannels();
        ChannelRange[] classes = GraphPaths.split(channels, 2 * paths.classes(), context, site);
        toDetour = Arrays.copyOf(classes, paths.classes());
        toDestination = Arrays.copyOfRange(classes, paths.classes(), classes.length);
    }

    /** The switch to go by, which the target can be reached from; the head's own for no detour. */
    abstract int via(Hop hop, int target);

    @Override
    public final void route(Hop hop) {
        int here = hop.switchId();
        int target = network.switchOfEndpoint(hop.destination());
        boolean leaves = leavesEarly && here == target;
        int note = leaves ? 0 : hop.entering() ? (via(hop, target) + 1) << MinimalPaths.COURSE_BITS : hop.note();
        int via = (note >> MinimalPaths.COURSE_BITS) - 1;
        int course = note & ((1 << MinimalPaths.COURSE_BITS) - 1);
        if (via != Network.NONE && via != here) {
            hop.note(note - course + paths.offer(hop, via, course, toDetour));
        } else if (here == target) {
            hop.offer(network.exitPort(hop.destination()), anyChannel);
        } else {
            hop.note(paths.offer(hop, target, via == here ? 0 : course, toDestination));
        }
    }

    /** Any switch, or the head's own if the draw lies in another part of a split fabric. */
    final int randomSwitch(Hop hop, int target) {
        int via = paths.drawSwitch(hop);
        return paths.links(via, target) == HopCounts.UNREACHABLE ? hop.switchId() : via;
    }

    @Override
    public final boolean isDeadlockFreeByConstruction() {
        return true;
    }

    @Override
    public final int classes() {
        return 2 * paths.classes();
    }
}
