package dev.heddle.routing;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.Site;
import dev.heddle.topology.Dragonfly;

/** Paths of the fewest links on any graph. A dragonfly has {@link DragonflyMinimal}, which needs fewer channels. */
final class Minimal extends SwitchRouting {
    static final Parameter<Integer> CHANNELS = Parameter.optional(
            "channels",
            Amounts.count(1, ChannelRange.MAX_CHANNELS),
            "Uses only the lowest this many channels between switches; all if left out.");

    static final Entry<RoutingAlgorithm> ENTRY = Entry.of(
            "minimal",
            "A path of the fewest links for each destination, on higher channels as it gets nearer; it needs as many channels as the diameter. "
                    + "On a dragonfly: local, global, local, with the lower half of the channels before the global link and the upper half from there on.",
            arguments -> (terrain, site) -> fit(terrain, usedChannels(arguments, terrain, site), site),
            CHANNELS);

    private final GraphPaths paths;

    private Minimal(Terrain terrain, GraphPaths paths) {
        super(terrain);
        this.paths = paths;
    }

    static boolean fits(Terrain terrain) {
        return terrain.holdsTable(terrain.network().switches()) && GraphPaths.diameter(terrain) <= terrain.channels();
    }

    static Routing fit(Terrain terrain, int channels, Site site) {
        return terrain.topology() instanceof Dragonfly dragonfly
                ? new DragonflyMinimal(dragonfly, terrain, channels)
                : new Minimal(terrain, new GraphPaths(terrain, channels, 1, site));
    }

    static int usedChannels(Settings arguments, Terrain terrain, Site site) {
        int channels = arguments.find(CHANNELS).orElse(terrain.channels());
        terrain.requireChannels(channels, site);
        return channels;
    }

    @Override
    void routeTowards(int target, Hop hop) {
        paths.offer(hop, target, 0);
    }

    @Override
    public int classes() {
        return paths.classes();
    }
}
