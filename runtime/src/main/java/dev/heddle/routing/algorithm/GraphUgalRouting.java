package dev.heddle.routing.algorithm;

import dev.heddle.routing.Hop;
import dev.heddle.routing.HopCounts;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.RoutingContext;

/**
 * UGAL-L on any graph: the first switch weighs its backlog on the minimal path, and on a detour through a random
 * switch, by their lengths. The note is that switch's number plus 1 while the packet is on its way there.
 */
final class GraphUgalRouting extends InterSwitchRouting {
    private static final int DIRECT = 0;

    private final GraphPaths paths;
    private final int switches;
    private final int bias;

    GraphUgalRouting(RoutingContext context, GraphPaths paths, int bias) {
        super(context);
        this.paths = paths;
        this.bias = bias;
        switches = context.network().switches();
    }

    @Override
    public void routeTowards(int target, Hop hop) {
        int note = hop.entering() ? decide(target, hop) : hop.note();
        if (note == DIRECT || note - 1 == hop.switchId()) {
            hop.note(DIRECT);
            paths.offer(hop, target, 1);
        } else {
            hop.note(note);
            paths.offer(hop, note - 1, 0);
        }
    }

    private int decide(int target, Hop hop) {
        int here = hop.switchId();
        int via = hop.draw(switches);
        char[] toTarget = paths.counts.to(target);
        if (via == here || toTarget[via] == HopCounts.UNREACHABLE) {
            return DIRECT;
        }
        long direct = hop.backlog(paths.port(here, target, hop.destination()));
        long detour = hop.backlog(paths.port(here, via, hop.destination()));
        return (direct - bias) * toTarget[here] <= detour * (paths.counts.to(via)[here] + toTarget[via])
                ? DIRECT
                : via + 1;
    }

    @Override
    public int classes() {
        return paths.classes();
    }

    @Override
    public boolean isAdaptive() {
        return true;
    }
}
