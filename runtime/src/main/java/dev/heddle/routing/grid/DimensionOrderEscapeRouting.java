package dev.heddle.routing.grid;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.MeshOrTorus;

/**
 * What BookSim calls {@code min_adapt}. It keeps one candidate per priority, so of all productive dimensions only the
 * lowest survives: the path is that of dimension order, and only the channel is chosen.
 */
public final class DimensionOrderEscapeRouting extends InterSwitchRouting {
    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "dimension_order_escape",
            "BookSim's `min_adapt`, which does not adapt its path: dimension order on free channels, with escape channels that a packet never leaves. "
                    + "A mesh escapes on channel 0. A torus escapes on 0 and 1, and channel 3 is its only free one.",
            arguments -> DimensionOrderEscapeRouting::fit);

    private static final int TORUS_FREE_CHANNEL = 3;

    private final boolean wraps;
    private final CoordinateTable coordinates;
    private final TorusRingRoute course;
    private final ChannelRange free;
    private final ChannelRange[] escapes = {ChannelRange.only(0), ChannelRange.only(1)};

    private DimensionOrderEscapeRouting(MeshOrTorus grid, RoutingContext context) {
        super(context);
        wraps = grid.wraps();
        coordinates = new CoordinateTable(grid.lattice());
        course = new TorusRingRoute(coordinates, false);
        free = wraps ? ChannelRange.only(TORUS_FREE_CHANNEL) : new ChannelRange(1, context.channels() - 1);
    }

    private static Routing fit(RoutingContext context, ProblemSite site) {
        MeshOrTorus grid = context.require(MeshOrTorus.class, "a mesh, torus or hypercube", site);
        context.requireChannels(grid.wraps() ? TORUS_FREE_CHANNEL + 1 : 2, site);
        return new DimensionOrderEscapeRouting(grid, context);
    }

    @Override
    public void routeTowards(int target, Hop hop) {
        int here = hop.switchId();
        int dimension = coordinates.firstDifference(here, target);
        boolean escaped = !hop.entering() && hop.inputChannel() < free.first();
        if (!escaped) {
            hop.offer(freePort(here, target, dimension), free);
        }
        if (wraps) {
            int set = course.keepOrSet(escaped ? hop.note() : 0, target, hop);
            hop.note(set);
            hop.offer(TorusRingRoute.port(set), escapes[TorusRingRoute.channelClass(set)], Hop.FALLBACK, false);
        } else {
            hop.offer(coordinates.meshPort(here, target, dimension), escapes[0], Hop.FALLBACK, false);
        }
    }

    private int freePort(int here, int target, int dimension) {
        return wraps
                ? MeshOrTorus.port(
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
