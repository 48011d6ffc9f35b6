package dev.heddle.routing;

import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Types;
import dev.heddle.rule.Site;
import dev.heddle.topology.FlattenedButterfly;
import dev.heddle.topology.Grid;
import dev.heddle.value.Value;

/** Corrects the lowest wrong coordinate first. */
final class DimensionOrder {
    private static final Parameter<Boolean> BALANCED = Parameter.of(
            "balanced",
            Types.FLAG,
            new Value.Flag(false),
            "On a torus: paths that neither wrap nor cross the middle of the ring take either class, by a coin.");
    private static final Parameter<Boolean> SHARE_MIDDLE = Parameter.of(
            "share_middle",
            Types.FLAG,
            new Value.Flag(false),
            "On a torus with an odd number of channels: both classes use the middle one, as in BookSim. This can deadlock.");

    static final Entry<RoutingAlgorithm> ENTRY = Entry.of(
            "dimension_order",
            "Lowest dimension first, on a mesh, torus, hypercube or flattened butterfly. A torus is crossed the shorter way, a coin deciding at half way, "
                    + "and needs two channels to be free of deadlock: a packet takes one half of them if its coordinate is above its destination's, else the other.",
            arguments -> (terrain, site) -> fit(terrain, arguments.get(BALANCED), arguments.get(SHARE_MIDDLE), site),
            BALANCED,
            SHARE_MIDDLE);

    private DimensionOrder() {}

    static Routing fit(Terrain terrain, boolean balanced, boolean shareMiddle, Site site) {
        if (terrain.topology() instanceof Grid grid && grid.wraps()) {
            int channels = terrain.channels();
            return new OnTorus(
                    grid,
                    terrain,
                    balanced,
                    shareMiddle ? ChannelRange.halvesSharingMiddle(channels) : ChannelRange.split(channels, 2));
        }
        if (balanced || shareMiddle) {
            throw Terrain.mismatch("a torus for `balanced` and `share_middle`", site);
        }
        if (terrain.topology() instanceof FlattenedButterfly butterfly) {
            return new OnButterfly(butterfly, terrain);
        }
        return new OnMesh(
                terrain.require(Grid.class, "a mesh, torus, hypercube or flattened butterfly", site), terrain);
    }

    private static final class OnMesh extends SwitchRouting {
        private final Coordinates coordinates;

        OnMesh(Grid grid, Terrain terrain) {
            super(terrain);
            coordinates = new Coordinates(grid.lattice());
        }

        @Override
        void routeTowards(int target, Hop hop) {
            int here = hop.switchId();
            hop.offer(coordinates.meshPort(here, target, coordinates.firstDifference(here, target)), anyChannel);
        }
    }

    private static final class OnButterfly extends SwitchRouting {
        private final Coordinates coordinates;
        private final int[] firstPorts;

        OnButterfly(FlattenedButterfly butterfly, Terrain terrain) {
            super(terrain);
            coordinates = new Coordinates(butterfly.lattice());
            firstPorts = butterfly.firstPorts();
        }

        @Override
        void routeTowards(int target, Hop hop) {
            int dimension = coordinates.firstDifference(hop.switchId(), target);
            int offset = FlattenedButterfly.offset(
                    coordinates.of(hop.switchId(), dimension), coordinates.of(target, dimension));
            hop.offer(firstPorts[dimension] + offset, anyChannel);
        }
    }

    private static final class OnTorus extends SwitchRouting {
        private final RingCourse course;
        private final ChannelRange[] classes;

        OnTorus(Grid grid, Terrain terrain, boolean balanced, ChannelRange[] classes) {
            super(terrain);
            this.course = new RingCourse(new Coordinates(grid.lattice()), balanced);
            this.classes = classes;
        }

        @Override
        void routeTowards(int target, Hop hop) {
            int set = course.keepOrSet(target, hop);
            hop.offer(RingCourse.port(set), classes[RingCourse.channelClass(set)]);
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
