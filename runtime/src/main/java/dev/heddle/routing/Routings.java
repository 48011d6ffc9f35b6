package dev.heddle.routing;

import dev.heddle.api.extension.RoutingExtension;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Extensions;
import dev.heddle.catalog.Family;
import dev.heddle.rule.Site;
import dev.heddle.topology.Dragonfly;
import dev.heddle.topology.FatTree;
import dev.heddle.topology.FlattenedButterfly;
import dev.heddle.topology.Grid;
import dev.heddle.topology.RegularGraph;
import dev.heddle.topology.Topology;
import java.util.List;
import java.util.Optional;

/** The catalog of routings. */
public final class Routings {
    public static final Entry<RoutingAlgorithm> AUTO = Entry.of(
            "auto",
            "The topology's usual minimal routing if there are channels enough to keep it free of deadlock, and otherwise `up_down`. An InfiniBand fat tree takes `up_down` too. "
                    + "Where links between switches fail, it is `fault_tolerant`, or `up_down` with InfiniBand or one channel.",
            arguments -> new RoutingAlgorithm() {
                @Override
                public Routing fit(Terrain terrain, Site site) {
                    return choose(terrain, site);
                }

                @Override
                public boolean adaptsToChannels() {
                    return true;
                }

                @Override
                public RoutingAlgorithm underFaults() {
                    return Routings::chooseUnderFaults;
                }
            });

    public static final Family<RoutingAlgorithm> ALL = Extensions.added(
            new Family<>(
                    "routing",
                    List.of(
                            AUTO,
                            DimensionOrder.ENTRY,
                            DimensionOrderEscape.ENTRY,
                            XyYx.ENTRY,
                            NearestCommonAncestor.ENTRY,
                            Minimal.ENTRY,
                            Ugal.ENTRY,
                            ShortestPath.ENTRY,
                            UpDown.ENTRY,
                            FaultTolerant.ENTRY,
                            TableDump.ENTRY)),
            RoutingExtension.class,
            ExtendedRouting::new);

    private Routings() {}

    private static Routing choose(Terrain terrain, Site site) {
        Topology topology = terrain.topology();
        boolean twoClasses = terrain.channels() >= 2;
        if (topology instanceof FlattenedButterfly
                || (topology instanceof Grid grid && (twoClasses || !grid.wraps()))) {
            return DimensionOrder.fit(terrain, false, false, site);
        }
        if (topology instanceof FatTree tree && !terrain.prefersTables()) {
            return new NearestCommonAncestor(tree, terrain, false);
        }
        if (topology instanceof Dragonfly dragonfly && twoClasses) {
            return new DragonflyMinimal(dragonfly, terrain, terrain.channels());
        }
        if (topology instanceof RegularGraph && Minimal.fits(terrain)) {
            return Minimal.fit(terrain, terrain.channels(), site);
        }
        return UpDown.fit(terrain, Optional.empty(), site);
    }

    private static Routing chooseUnderFaults(Terrain terrain, Site site) {
        return terrain.prefersTables() || terrain.channels() == 1
                ? UpDown.fit(terrain, Optional.empty(), site)
                : FaultTolerant.fit(terrain, Optional.empty(), site);
    }
}
