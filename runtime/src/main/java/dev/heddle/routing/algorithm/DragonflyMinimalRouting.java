package dev.heddle.routing.algorithm;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.DragonflyPaths;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingContext;
import dev.heddle.topology.generator.Dragonfly;

/** Minimal dragonfly routing. The class rises on the global link, so no cycle closes. */
final class DragonflyMinimalRouting implements Routing {

    private final DragonflyPaths paths;
    private final ChannelRange[] classes;

    DragonflyMinimalRouting(Dragonfly dragonfly, RoutingContext context, int channels) {
        paths = new DragonflyPaths(dragonfly, context.network());
        classes = ChannelRange.split(channels, 2);
    }

    @Override
    public void route(Hop hop) {
        int port = paths.port(hop.switchId(), hop.destination());
        if (paths.isGlobal(port)) {
            hop.note(1);
        }
        hop.offer(port, classes[hop.note()]);
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return classes[0].last() < classes[1].first();
    }

    @Override
    public int classes() {
        return Math.min(classes.length, classes[1].last() + 1);
    }
}
