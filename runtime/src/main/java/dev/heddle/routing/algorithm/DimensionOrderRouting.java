package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.CoordinateTable;
import dev.heddle.routing.Hop;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.TorusRingRoute;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.FlattenedButterfly;
import dev.heddle.topology.generator.MeshOrTorus;
import dev.heddle.value.Value;

/** Corrects the lowest wrong coordinate first. */
final class DimensionOrderRouting {
    private static final Parameter<Boolean> BALANCED = Parameter.of(
            "balanced",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "On a torus: paths that neither wrap nor cross the middle of the ring take either class, by a coin.");
    private static final Parameter<Boolean> SHARE_MIDDLE = Parameter.of(
            "share_middle",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "On a torus with an odd number of channels: both classes use the middle one, as in BookSim. This can deadlock.");

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "dimension_order",
            "Crosses one dimension after another, the lowest first, on a mesh, torus, hypercube or flattened butterfly. It takes the shorter way round a torus, and a random one if both are equal. "
                    + "A torus needs two channels to be free of deadlock: a packet uses one half of the channels while its coordinate is above its destination's, and otherwise the other half.",
            arguments -> (context, site) -> fit(context, arguments.get(BALANCED), arguments.get(SHARE_MIDDLE), site),
            BALANCED,
            SHARE_MIDDLE);

    private DimensionOrderRouting() {}

    static Routing fit(RoutingContext context, boolean balanced, boolean shareMiddle, ProblemSite site) {
        if (context.topology() instanceof MeshOrTorus grid && grid.wraps()) {
            int channels = context.channels();
            return new OnTorus(
                    grid,
                    context,
                    balanced,
                    shareMiddle ? ChannelRange.halvesSharingMiddle(channels) : ChannelRange.split(channels, 2));
        }
        if (balanced || shareMiddle) {
            throw RoutingContext.mismatch("a torus for `balanced` and `share_middle`", site);
        }
        if (context.topology() instanceof FlattenedButterfly butterfly) {
            return new OnButterfly(butterfly, context);
        }
        return new OnMesh(
                context.require(MeshOrTorus.class, "a mesh, torus, hypercube or flattened butterfly", site), context);
    }

    private static final class OnMesh extends InterSwitchRouting {
        private final CoordinateTable coordinates;

        OnMesh(MeshOrTorus grid, RoutingContext context) {
            super(context);
            coordinates = new CoordinateTable(grid.lattice());
        }

        @Override
        public void routeTowards(int target, Hop hop) {
            int here = hop.switchId();
            hop.offer(coordinates.meshPort(here, target, coordinates.firstDifference(here, target)), anyChannel);
        }
    }

    private static final class OnButterfly extends InterSwitchRouting {
        private final CoordinateTable coordinates;
        private final int[] firstPorts;

        OnButterfly(FlattenedButterfly butterfly, RoutingContext context) {
            super(context);
            coordinates = new CoordinateTable(butterfly.lattice());
            firstPorts = butterfly.firstPorts();
        }

        @Override
        public void routeTowards(int target, Hop hop) {
            int dimension = coordinates.firstDifference(hop.switchId(), target);
            int offset = FlattenedButterfly.offset(
                    coordinates.of(hop.switchId(), dimension), coordinates.of(target, dimension));
            hop.offer(firstPorts[dimension] + offset, anyChannel);
        }
    }

    private static final class OnTorus extends InterSwitchRouting {
        private final TorusRingRoute course;
        private final ChannelRange[] classes;

        OnTorus(MeshOrTorus grid, RoutingContext context, boolean balanced, ChannelRange[] classes) {
            super(context);
            this.course = new TorusRingRoute(new CoordinateTable(grid.lattice()), balanced);
            this.classes = classes;
        }

        @Override
        public void routeTowards(int target, Hop hop) {
            int set = course.keepOrSet(target, hop);
            hop.offer(TorusRingRoute.port(set), classes[TorusRingRoute.channelClass(set)]);
        }

        @Override
        public int classes() {
            return classes.length;
        }

        @Override
        public boolean isDeadlockFreeByConstruction() {
            return classes[0].last() < classes[1].first();
        }
    }
}
