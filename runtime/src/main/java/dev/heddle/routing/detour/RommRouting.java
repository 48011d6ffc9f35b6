package dev.heddle.routing.detour;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.routing.Hop;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.grid.CoordinateTable;
import dev.heddle.routing.grid.DimensionOrderPaths;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.FlattenedButterfly;
import dev.heddle.topology.generator.MeshOrTorus;

/** Two-phase ROMM (Nesson and Johnsson, 1995): Valiant's routing within the box that source and destination span. */
public final class RommRouting extends DetourRouting {
    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "romm",
            "On a mesh or torus, goes in dimension order by way of a random switch on a shortest path. It needs 2 channels on a mesh, and 4 on a torus.",
            arguments -> (context, site) -> new RommRouting(
                    context,
                    DimensionOrderPaths.of(context)
                            .filter(any -> !(context.topology() instanceof FlattenedButterfly))
                            .orElseThrow(() -> RoutingContext.mismatch("a mesh, torus or hypercube", site)),
                    site));

    private final CoordinateTable coordinates;
    private final boolean wraps;

    private RommRouting(RoutingContext context, DimensionOrderPaths grid, ProblemSite site) {
        super(context, grid, context.channels(), true, site);
        coordinates = grid.coordinates;
        wraps = context.topology() instanceof MeshOrTorus torus && torus.wraps();
    }

    @Override
    int via(Hop hop, int target) {
        int point = 0;
        for (int d = coordinates.dimensions() - 1; d >= 0; d--) {
            int radix = coordinates.radix(d);
            int from = coordinates.of(hop.switchId(), d);
            int to = coordinates.of(target, d);
            int span = Math.abs(to - from);
            boolean goesRound = wraps && (2 * span > radix || (2 * span == radix && hop.draw(2) == 1));
            point = point * radix
                    + (goesRound
                            ? (Math.max(from, to) + hop.draw(radix - span + 1)) % radix
                            : Math.min(from, to) + hop.draw(span + 1));
        }
        return coordinates.switchAt(point);
    }
}
