package dev.heddle.routing;

import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Types;
import dev.heddle.rule.Site;
import dev.heddle.topology.Grid;
import dev.heddle.value.Value;

/** O1TURN (Seo and others, 2005): each packet takes the dimensions in rising or in falling order. */
final class XyYx extends SwitchRouting {
    private static final Parameter<Boolean> SHARE_MIDDLE = Parameter.of(
            "share_middle",
            Types.FLAG,
            new Value.Flag(false),
            "With an odd number of channels: both orders use the middle one, as in BookSim. This can deadlock.");

    static final Entry<RoutingAlgorithm> ENTRY = Entry.of(
            "xy_yx",
            "On a mesh or hypercube, a coin picks lowest or highest dimension first. Each order has half the channels.",
            arguments -> (terrain, site) -> fit(terrain, arguments.get(SHARE_MIDDLE), site),
            SHARE_MIDDLE);

    private final Coordinates coordinates;
    private final ChannelRange[] classes;

    private XyYx(Grid grid, Terrain terrain, ChannelRange[] classes) {
        super(terrain);
        this.coordinates = new Coordinates(grid.lattice());
        this.classes = classes;
    }

    private static Routing fit(Terrain terrain, boolean shareMiddle, Site site) {
        if (!(terrain.topology() instanceof Grid grid) || grid.wraps()) {
            throw Terrain.mismatch("a mesh or hypercube", site);
        }
        int channels = terrain.channels();
        return new XyYx(
                grid,
                terrain,
                shareMiddle ? ChannelRange.halvesSharingMiddle(channels) : ChannelRange.split(channels, 2));
    }

    @Override
    void routeTowards(int target, Hop hop) {
        // The channel tells the order, so a packet on a shared middle channel goes on highest dimension first.
        int order = hop.entering() ? hop.draw(2) : hop.inputChannel() < classes[1].first() ? 0 : 1;
        int here = hop.switchId();
        int dimension =
                order == 0 ? coordinates.firstDifference(here, target) : coordinates.lastDifference(here, target);
        hop.offer(coordinates.meshPort(here, target, dimension), classes[order]);
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return classes[0].last() < classes[1].first();
    }

    @Override
    public int classes() {
        return classes.length;
    }
}
