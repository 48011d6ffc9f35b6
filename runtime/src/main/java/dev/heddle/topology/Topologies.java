package dev.heddle.topology;

import dev.heddle.catalog.Family;
import java.util.List;

/** The catalog of generated topologies. */
public final class Topologies {
    public static final Family<Topology> ALL = new Family<>(
            "topology",
            List.of(
                    Grid.MESH,
                    Grid.TORUS,
                    Grid.HYPERCUBE,
                    FatTree.ENTRY,
                    FlattenedButterfly.ENTRY,
                    Dragonfly.ENTRY,
                    SlimFly.ENTRY,
                    RandomRegular.ENTRY,
                    Symmetric.ENTRY));

    private Topologies() {}
}
