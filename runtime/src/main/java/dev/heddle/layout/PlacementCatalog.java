package dev.heddle.layout;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.layout.RackPlacement.Assigned;
import dev.heddle.layout.RackPlacement.Auto;
import dev.heddle.layout.RackPlacement.ByGroup;
import dev.heddle.layout.RackPlacement.ByPod;
import dev.heddle.layout.RackPlacement.Optimised;
import java.util.List;

/** The values of a layout's {@code placement}. */
public final class PlacementCatalog {
    public static final CatalogFamily<RackPlacement> ALL = new CatalogFamily<>(
            "placement",
            List.of(
                    CatalogEntry.of(
                            "auto",
                            "`by_pod` for a tree of three tiers or more, and otherwise `by_group`. Results name the choice. Named racks are filled by height and power.",
                            arguments -> new Auto()),
                    CatalogEntry.of(
                            "by_pod",
                            "The racks are filled evenly, but each pod of a tree stays in one rack if it fits, and the top tier fills the room that is left. On any other topology it is `by_group`.",
                            arguments -> new ByPod()),
                    CatalogEntry.of(
                            "by_group", "Consecutive switches fill the racks evenly.", arguments -> new ByGroup()),
                    CatalogEntry.<RackPlacement>of(
                                    "assigned([0..3, 8], [4..7, 9])",
                                    "Each argument lists the switches of a rack.",
                                    arguments -> new Assigned(arguments.get(Assigned.SWITCHES)),
                                    Assigned.SWITCHES)
                            .withVariadicFirst(),
                    CatalogEntry.of(
                            "optimised(minimise = cost)",
                            "A search swaps switches between the racks of `by_group`, and then racks on the floor unless these have `positions`. Where racks have a capacity, only switches that take the same of it swap. With named racks, it moves hosts and switches among the racks that may hold them, within their limits.",
                            arguments -> new Optimised(
                                    arguments.get(Optimised.MINIMISE),
                                    arguments.find(Optimised.MAX_ASPL),
                                    arguments.get(Optimised.ITERATIONS),
                                    arguments.get(Optimised.SEED)),
                            Optimised.MINIMISE,
                            Optimised.MAX_ASPL,
                            Optimised.ITERATIONS,
                            Optimised.SEED)));

    private PlacementCatalog() {}
}
