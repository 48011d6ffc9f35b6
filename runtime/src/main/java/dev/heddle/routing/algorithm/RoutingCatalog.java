package dev.heddle.routing.algorithm;

import dev.heddle.api.extension.RoutingExtension;
import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Topology;
import dev.heddle.topology.generator.Dragonfly;
import dev.heddle.topology.generator.FatTree;
import dev.heddle.topology.generator.FlattenedButterfly;
import dev.heddle.topology.generator.MeshOrTorus;
import dev.heddle.topology.generator.RegularTopology;
import java.util.List;
import java.util.Optional;

/** The catalog of routings. */
public final class RoutingCatalog {
    public static final CatalogEntry<RoutingAlgorithm> AUTO = CatalogEntry.of(
            "auto",
            "The topology's usual minimal routing if there are channels enough to keep it free of deadlock, and otherwise `up_down`. An InfiniBand fat tree takes `up_down` too. "
                    + "Where links between switches fail, it is `fault_tolerant`, or `up_down` with InfiniBand or one channel.",
            arguments -> new RoutingAlgorithm() {
                @Override
                public Routing fit(RoutingContext context, ProblemSite site) {
                    return choose(context, site);
                }

                @Override
                public boolean adaptsToChannels() {
                    return true;
                }

                @Override
                public RoutingAlgorithm underFaults() {
                    return RoutingCatalog::chooseUnderFaults;
                }
            });

    public static final CatalogFamily<RoutingAlgorithm> ALL = ExtensionLoader.added(
            new CatalogFamily<>(
                    "routing",
                    List.of(
                            AUTO,
                            DimensionOrderRouting.ENTRY,
                            DimensionOrderEscapeRouting.ENTRY,
                            XyYxRouting.ENTRY,
                            NearestCommonAncestorRouting.ENTRY,
                            MinimalRouting.ENTRY,
                            UgalRouting.ENTRY,
                            ShortestPathRouting.ENTRY,
                            UpDownRouting.ENTRY,
                            FaultTolerantRouting.ENTRY,
                            TableDumpRouting.ENTRY)),
            RoutingExtension.class,
            ExtensionRouting::new);

    private RoutingCatalog() {}

    private static Routing choose(RoutingContext context, ProblemSite site) {
        Topology topology = context.topology();
        boolean twoClasses = context.channels() >= 2;
        if (topology instanceof FlattenedButterfly
                || (topology instanceof MeshOrTorus grid && (twoClasses || !grid.wraps()))) {
            return DimensionOrderRouting.fit(context, false, false, site);
        }
        if (topology instanceof FatTree tree && !context.prefersTables()) {
            return new NearestCommonAncestorRouting(tree, context, false);
        }
        if (topology instanceof Dragonfly dragonfly && twoClasses) {
            return new DragonflyMinimalRouting(dragonfly, context, context.channels());
        }
        if (topology instanceof RegularTopology && MinimalRouting.fits(context)) {
            return MinimalRouting.fit(context, context.channels(), site);
        }
        return UpDownRouting.fit(context, Optional.empty(), site);
    }

    private static Routing chooseUnderFaults(RoutingContext context, ProblemSite site) {
        return context.prefersTables() || context.channels() == 1
                ? UpDownRouting.fit(context, Optional.empty(), site)
                : FaultTolerantRouting.fit(context, Optional.empty(), site);
    }
}
