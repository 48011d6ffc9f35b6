package dev.heddle.routing.algorithm;

import dev.heddle.api.extension.PacketRoutingExtension;
import dev.heddle.api.extension.RoutingExtension;
import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.detour.GlobalUgalRouting;
import dev.heddle.routing.detour.RommRouting;
import dev.heddle.routing.detour.UgalRouting;
import dev.heddle.routing.detour.ValiantRouting;
import dev.heddle.routing.grid.DestinationTagRouting;
import dev.heddle.routing.grid.DimensionOrderEscapeRouting;
import dev.heddle.routing.grid.DimensionOrderRouting;
import dev.heddle.routing.grid.MinimalAdaptiveRouting;
import dev.heddle.routing.grid.TurnModelRouting;
import dev.heddle.routing.grid.XyYxRouting;
import dev.heddle.routing.opensm.OpenSmRouting;
import java.util.List;

/** The catalog of routings. */
public final class RoutingCatalog {

    public static final CatalogEntry<RoutingAlgorithm> AUTO = AutoRouting.ENTRY;

    public static final CatalogFamily<RoutingAlgorithm> ALL = ExtensionLoader.added(
            ExtensionLoader.added(builtIn(), RoutingExtension.class, ExtensionRouting::new),
            PacketRoutingExtension.class,
            PacketExtensionRouting::of);

    private RoutingCatalog() {}

    private static CatalogFamily<RoutingAlgorithm> builtIn() {
        return new CatalogFamily<>(
                "routing",
                List.of(
                        AUTO,
                        DimensionOrderRouting.ENTRY,
                        DimensionOrderEscapeRouting.ENTRY,
                        XyYxRouting.ENTRY,
                        TurnModelRouting.WEST_FIRST,
                        TurnModelRouting.ODD_EVEN,
                        MinimalAdaptiveRouting.ENTRY,
                        DestinationTagRouting.ENTRY,
                        NearestCommonAncestorRouting.ENTRY,
                        MinimalRouting.ENTRY,
                        ValiantRouting.ENTRY,
                        RommRouting.ENTRY,
                        UgalRouting.ENTRY,
                        UgalRouting.PROGRESSIVE,
                        GlobalUgalRouting.ENTRY,
                        ShortestPathRouting.ENTRY,
                        UpDownRouting.ENTRY,
                        FaultTolerantRouting.ENTRY,
                        AdaptiveRouting.ENTRY,
                        OpenSmRouting.ENTRY,
                        TableDumpRouting.ENTRY));
    }
}
