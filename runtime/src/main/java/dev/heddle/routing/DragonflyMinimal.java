package dev.heddle.routing;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.Site;
import dev.heddle.topology.Dragonfly;

/** Minimal dragonfly routing. The class rises on the global link, so no cycle closes. */
final class DragonflyMinimal implements Routing {
    static final Parameter<Integer> CHANNELS = Parameter.optional(
            "channels",
            Amounts.count(1, ChannelRange.MAX_CHANNELS),
            "Uses only the lowest this many channels between switches; all if left out.");

    static final Entry<RoutingAlgorithm> ENTRY = Entry.of(
            "minimal",
            "On a dragonfly: local, global, local. The lower half of the channels serves before the global link and the upper half from there on.",
            arguments -> (terrain, site) -> new DragonflyMinimal(
                    terrain.require(Dragonfly.class, "a dragonfly", site),
                    terrain,
                    usedChannels(arguments, terrain, site)),
            CHANNELS);

    private final DragonflyPaths paths;
    private final ChannelRange[] classes;

    DragonflyMinimal(Dragonfly dragonfly, Terrain terrain, int channels) {
        paths = new DragonflyPaths(dragonfly, terrain.network());
        classes = ChannelRange.split(channels, 2);
    }

    static int usedChannels(Settings arguments, Terrain terrain, Site site) {
        int channels = arguments.find(CHANNELS).orElse(terrain.channels());
        terrain.requireChannels(channels, site);
        return channels;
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
