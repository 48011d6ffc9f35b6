package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.grid.DestinationTagRouting;
import dev.heddle.routing.grid.DimensionOrderRouting;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Topology;
import dev.heddle.topology.generator.Butterfly;
import dev.heddle.topology.generator.FatTree;
import dev.heddle.topology.generator.FlattenedButterfly;
import dev.heddle.topology.generator.LeafSpine;
import dev.heddle.topology.generator.MeshOrTorus;
import java.util.Optional;

/** Picks another routing by the topology and the channels. A topology that is not named here gets {@code up_down}. */
record AutoRouting(boolean linksFail) implements RoutingAlgorithm {
    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "auto",
            "The topology's usual minimal routing if there are channels enough to keep it free of deadlock, and otherwise `up_down`. An InfiniBand `fat_tree` or `leaf_spine` takes `up_down` too. "
                    + "Where links between switches fail, it is `fault_tolerant`, or `up_down` with InfiniBand or one channel."
                    + " Results name the choice.",
            arguments -> new AutoRouting(false));

    private record Choice(CatalogEntry<RoutingAlgorithm> entry, RoutingAlgorithm algorithm) {}

    @Override
    public Routing fit(RoutingContext context, ProblemSite site) {
        return choose(context).algorithm().fit(context, site);
    }

    @Override
    public Optional<String> choice(RoutingContext context) {
        return Optional.of(choose(context).entry().name());
    }

    @Override
    public boolean adaptsToChannels() {
        return !linksFail;
    }

    @Override
    public RoutingAlgorithm underFaults() {
        return new AutoRouting(true);
    }

    private Choice choose(RoutingContext context) {
        Choice upDown =
                new Choice(UpDownRouting.ENTRY, (same, site) -> UpDownRouting.fit(same, Optional.empty(), site));
        Topology topology = context.topology();
        boolean twoClasses = context.channels() >= 2;
        if (topology instanceof Butterfly) {
            return new Choice(DestinationTagRouting.ENTRY, DestinationTagRouting::new);
        }
        if (linksFail) {
            return context.prefersTables() || !twoClasses
                    ? upDown
                    : new Choice(
                            FaultTolerantRouting.ENTRY,
                            (same, site) -> FaultTolerantRouting.fit(same, Optional.empty(), true, site));
        }
        if (topology instanceof FlattenedButterfly
                || (topology instanceof MeshOrTorus grid && (twoClasses || !grid.wraps()))) {
            return new Choice(
                    DimensionOrderRouting.ENTRY, (same, site) -> DimensionOrderRouting.fit(same, false, false, site));
        }
        if ((topology instanceof FatTree || topology instanceof LeafSpine) && !context.prefersTables()) {
            return new Choice(
                    NearestCommonAncestorRouting.ENTRY,
                    (same, site) -> NearestCommonAncestorRouting.fit(same, false, site));
        }
        return MinimalRouting.suits(context)
                ? new Choice(MinimalRouting.ENTRY, (same, site) -> MinimalRouting.fit(same, same.channels(), site))
                : upDown;
    }
}
