package dev.heddle.routing.algorithm;

import dev.heddle.api.extension.RoutingExtension;
import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.opensm.OpenSmRouting;
import java.util.List;

/** The catalog of routings. */
public final class RoutingCatalog {

    public static final CatalogEntry<RoutingAlgorithm> AUTO = AutoRouting.ENTRY;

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
                            AdaptiveRouting.ENTRY,
                            OpenSmRouting.ENTRY,
                            TableDumpRouting.ENTRY)),
            RoutingExtension.class,
            ExtensionRouting::new);

    private RoutingCatalog() {}
}
