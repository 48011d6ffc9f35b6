package dev.heddle.routing;

import dev.heddle.catalog.Entry;
import dev.heddle.rule.Site;
import dev.heddle.topology.Grid;

/**
 * What BookSim calls {@code min_adapt}. It keeps one candidate per priority, so of all productive dimensions only the
 * lowest survives: the path is that of dimension order, and only the channel is chosen.
 */
final class DimensionOrderEscape extends SwitchRouting {
    static final Entry<RoutingAlgorithm> ENTRY = Entry.of(
            "dimension_order_escape",
            "BookSim's `min_adapt`, which does not adapt its path: dimension order on free channels, with escape channels that a packet never leaves. "
                    + "A mesh escapes on channel 0. A torus escapes on 0 and 1, and channel 3 is its only free one.",
            arguments -> DimensionOrderEscape::fit);

    private static final int TORUS_FREE_CHANNEL = 3;

    private final boolean wraps;
    private final Coordinates coordinates;
    private final RingCourse course;
    private final ChannelRange free;
    private final ChannelRange[] escapes = {ChannelRange.only(0), ChannelRange.only(1)};

    private DimensionOrderEscape(Grid grid, Terrain terrain) {
        super(terrain);
        wraps = grid.wraps();
        coordinates = new Coordinates(grid.lattice());
        course = new RingCourse(coordinates, false);
        free = wraps ? ChannelRange.only(TORUS_FREE_CHANNEL) : new ChannelRange(1, terrain.channels() - 1);
    }

    private static Routing fit(Terrain terrain, Site site) {
        Grid grid = terrain.require(Grid.class, "a mesh, torus or hypercube", site);
        terrain.requireChannels(grid.wraps() ? TORUS_FREE_CHANNEL + 1 : 2, site);
        return new DimensionOrderEscape(grid, terrain);
    }

    @Override
    void routeTowards(int target, Hop hop) {
        int here = hop.switchId();
        int dimension = coordinates.firstDifference(here, target);
        boolean escaped = !hop.entering() && hop.inputChannel() < free.first();
        if (!escaped) {
            hop.offer(freePort(here, target, dimension), free);
        }
        if (wraps) {
            int set = escaped ? course.keepOrSet(target, hop) : course.set(dimension, target, hop);
            hop.offer(RingCourse.port(set), escapes[RingCourse.channelClass(set)], Hop.FALLBACK, false);
        } else {
            hop.offer(coordinates.meshPort(here, target, dimension), escapes[0], Hop.FALLBACK, false);
        }
    }

    private int freePort(int here, int target, int dimension) {
        return wraps
                ? Grid.port(
                        dimension,
                        coordinates.upwardAdvantage(
                                        coordinates.of(here, dimension), coordinates.of(target, dimension), dimension)
                                > 0)
                : coordinates.meshPort(here, target, dimension);
    }

    @Override
    public int maxCandidates() {
        return 2;
    }
}
