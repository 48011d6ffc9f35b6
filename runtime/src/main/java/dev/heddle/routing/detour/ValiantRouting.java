package dev.heddle.routing.detour;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.routing.GraphPaths;
import dev.heddle.routing.Hop;
import dev.heddle.routing.MinimalPaths;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.grid.DimensionOrderPaths;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.Dragonfly;
import dev.heddle.topology.generator.FlattenedButterfly;

/** Valiant's routing (Valiant and Brebner, 1981), which makes any traffic into two rounds of uniform traffic. */
public final class ValiantRouting {
    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "valiant",
            "Every packet goes by way of a random switch. It needs 2 channels on a mesh, flattened butterfly or dragonfly+, 4 on a torus or dragonfly, and elsewhere twice as many as the diameter. "
                    + "On a mesh or torus, a packet that passes its destination on the way out goes on. On a dragonfly, one that stays in its group takes no detour.",
            arguments -> ValiantRouting::fit);

    private ValiantRouting() {}

    private static Routing fit(RoutingContext context, ProblemSite site) {
        if (context.topology() instanceof Dragonfly) {
            return new DragonflyDetours(
                    context, GraphPaths.split(context.channels(), DragonflyDetours.LEGS, context, site), site) {
                @Override
                boolean staysMinimal(Hop hop, int via) {
                    return false;
                }
            };
        }
        MinimalPaths legs = DimensionOrderPaths.of(context)
                .map(MinimalPaths.class::cast)
                .orElseGet(() -> GraphPaths.of(context, site));
        boolean leavesEarly =
                !(legs instanceof DimensionOrderPaths) || context.topology() instanceof FlattenedButterfly;
        return new DetourRouting(context, legs, context.channels(), leavesEarly, site) {
            @Override
            int via(Hop hop, int target) {
                return randomSwitch(hop, target);
            }
        };
    }
}
