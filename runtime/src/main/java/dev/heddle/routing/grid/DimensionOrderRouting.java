package dev.heddle.routing.grid;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.MinimalPathRouting;
import dev.heddle.routing.MinimalPaths;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.MeshOrTorus;
import dev.heddle.value.Value;

/** Corrects the lowest wrong coordinate first. */
public final class DimensionOrderRouting {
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

    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "dimension_order",
            "Crosses one dimension after another, the lowest first, on a mesh, torus, hypercube or flattened butterfly, or on switches that are wired as a mesh. It takes the shorter way round a torus, and a random one if both are equal. "
                    + "A torus needs two channels to be free of deadlock: a packet uses one half of the channels while its coordinate is above its destination's, and otherwise the other half.",
            arguments -> (context, site) -> fit(context, arguments.get(BALANCED), arguments.get(SHARE_MIDDLE), site),
            BALANCED,
            SHARE_MIDDLE);

    private DimensionOrderRouting() {}

    public static Routing fit(RoutingContext context, boolean balanced, boolean shareMiddle, ProblemSite site) {
        int channels = context.channels();
        if (context.topology() instanceof MeshOrTorus grid && grid.wraps()) {
            return new MinimalPathRouting(
                    context,
                    new DimensionOrderPaths.OnTorus(grid, context, balanced),
                    shareMiddle ? ChannelRange.halvesSharingMiddle(channels) : ChannelRange.split(channels, 2));
        }
        if (balanced || shareMiddle) {
            throw RoutingContext.mismatch("a torus for `balanced` and `share_middle`", site);
        }
        MinimalPaths paths = context.topology() instanceof MeshOrTorus mesh
                ? new DimensionOrderPaths.OnMesh(
                        new CoordinateTable(mesh.lattice()),
                        context,
                        mesh.express().isPresent())
                : DimensionOrderPaths.of(context)
                        .orElseThrow(() -> RoutingContext.mismatch(DimensionOrderPaths.NEEDS, site));
        return new MinimalPathRouting(context, paths, ChannelRange.split(channels, 1));
    }
}
