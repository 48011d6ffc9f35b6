package dev.heddle.routing.grid;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.MinimalPaths;
import dev.heddle.routing.RoutingContext;
import dev.heddle.topology.generator.FlattenedButterfly;
import dev.heddle.topology.generator.MeshOrTorus;
import java.util.Optional;
import java.util.stream.IntStream;

/** Paths that correct the lowest wrong coordinate first. */
public abstract class DimensionOrderPaths implements MinimalPaths {
    public static final String NEEDS =
            "a mesh, torus, hypercube or flattened butterfly, or switches that are wired as a mesh with one link between neighbours";

    public final CoordinateTable coordinates;
    private final int switches;

    private DimensionOrderPaths(CoordinateTable coordinates, RoutingContext context) {
        this.coordinates = coordinates;
        switches = context.network().switches();
    }

    /** They leave express links out. Empty on another topology than it {@link #NEEDS}. */
    public static Optional<DimensionOrderPaths> of(RoutingContext context) {
        if (context.topology() instanceof MeshOrTorus grid && grid.wraps()) {
            return Optional.of(new OnTorus(grid, context, false));
        }
        if (context.topology() instanceof FlattenedButterfly butterfly) {
            return Optional.of(new OnButterfly(butterfly, context));
        }
        return CoordinateTable.ofMesh(context).map(mesh -> new OnMesh(mesh, context, false));
    }

    /** The links between two coordinates. */
    abstract int links(int from, int to, int dimension);

    @Override
    public int links(int from, int to) {
        int links = 0;
        for (int d = 0; d < coordinates.dimensions(); d++) {
            links += links(coordinates.of(from, d), coordinates.of(to, d), d);
        }
        return links;
    }

    @Override
    public int classes() {
        return 1;
    }

    @Override
    public int offer(Hop hop, int target, int course, ChannelRange[] classes) {
        hop.offer(firstPort(hop, target), classes[0]);
        return 0;
    }

    @Override
    public int drawSwitch(Hop hop) {
        return hop.draw(switches);
    }

    static final class OnMesh extends DimensionOrderPaths {
        private final boolean takesExpress;

        OnMesh(CoordinateTable coordinates, RoutingContext context, boolean takesExpress) {
            super(coordinates, context);
            this.takesExpress = takesExpress;
        }

        @Override
        public int firstPort(Hop hop, int target) {
            int here = hop.switchId();
            int d = coordinates.firstDifference(here, target);
            if (takesExpress
                    && 2 * links(coordinates.of(here, d), coordinates.of(target, d), d) >= coordinates.radix(d)) {
                int across = coordinates.of(here, 1 - d);
                if (across == 0 || across == coordinates.radix(1 - d) - 1) {
                    return MeshOrTorus.port(1 - d, across > 0);
                }
            }
            return coordinates.meshPort(here, target, d);
        }

        @Override
        int links(int from, int to, int dimension) {
            return Math.abs(to - from);
        }
    }

    private static final class OnButterfly extends DimensionOrderPaths {
        private final RoutingContext context;
        private final int[] firstPorts;
        private final int[] trunks;

        OnButterfly(FlattenedButterfly butterfly, RoutingContext context) {
            super(new CoordinateTable(butterfly.lattice()), context);
            this.context = context;
            firstPorts = butterfly.firstPorts();
            trunks = IntStream.range(0, coordinates.dimensions())
                    .map(butterfly::trunk)
                    .toArray();
        }

        @Override
        public int firstPort(Hop hop, int target) {
            int d = coordinates.firstDifference(hop.switchId(), target);
            int offset = FlattenedButterfly.offset(coordinates.of(hop.switchId(), d), coordinates.of(target, d));
            return firstPorts[d] + offset * trunks[d] + context.spread(hop, trunks[d]);
        }

        @Override
        int links(int from, int to, int dimension) {
            return from == to ? 0 : 1;
        }
    }

    static final class OnTorus extends DimensionOrderPaths {
        private final TorusRingRoute rings;

        OnTorus(MeshOrTorus grid, RoutingContext context, boolean balanced) {
            super(new CoordinateTable(grid.lattice()), context);
            rings = new TorusRingRoute(coordinates, balanced);
        }

        @Override
        public int classes() {
            return 2;
        }

        @Override
        public int offer(Hop hop, int target, int course, ChannelRange[] classes) {
            int set = rings.keepOrSet(course, target, hop);
            hop.offer(TorusRingRoute.port(set), classes[TorusRingRoute.channelClass(set)]);
            return set;
        }

        @Override
        public int firstPort(Hop hop, int target) {
            return TorusRingRoute.port(rings.keepOrSet(0, target, hop));
        }

        @Override
        int links(int from, int to, int dimension) {
            return Math.min(Math.abs(to - from), coordinates.radix(dimension) - Math.abs(to - from));
        }
    }
}
