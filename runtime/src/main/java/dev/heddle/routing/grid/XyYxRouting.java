package dev.heddle.routing.grid;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Value;

/** O1TURN (Seo and others, 2005): each packet takes the dimensions in rising or in falling order. */
public final class XyYxRouting extends InterSwitchRouting {
    private static final Parameter<Boolean> SHARE_MIDDLE = Parameter.of(
            "share_middle",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "With an odd number of channels: both orders use the middle one, as in BookSim. This can deadlock.");

    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "xy_yx",
            "On a mesh or hypercube, a coin picks lowest or highest dimension first. Each order has half the channels.",
            arguments -> (context, site) -> fit(context, arguments.get(SHARE_MIDDLE), site),
            SHARE_MIDDLE);

    private final CoordinateTable coordinates;
    private final ChannelRange[] classes;

    private XyYxRouting(CoordinateTable coordinates, RoutingContext context, ChannelRange[] classes) {
        super(context);
        this.coordinates = coordinates;
        this.classes = classes;
    }

    private static Routing fit(RoutingContext context, boolean shareMiddle, ProblemSite site) {
        CoordinateTable grid =
                CoordinateTable.ofMesh(context).orElseThrow(() -> RoutingContext.mismatch("a mesh or hypercube", site));
        int channels = context.channels();
        return new XyYxRouting(
                grid,
                context,
                shareMiddle ? ChannelRange.halvesSharingMiddle(channels) : ChannelRange.split(channels, 2));
    }

    @Override
    public void routeTowards(int target, Hop hop) {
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
