package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogFamily;
import dev.heddle.topology.Topology;
import java.util.List;

/** The catalog of generated topologies. */
public final class TopologyCatalog {
    public static final CatalogFamily<Topology> ALL = new CatalogFamily<>(
            "topology",
            List.of(
                    MeshOrTorus.MESH,
                    MeshOrTorus.TORUS,
                    MeshOrTorus.HYPERCUBE,
                    FatTree.ENTRY,
                    LeafSpine.ENTRY,
                    FlattenedButterfly.ENTRY,
                    Dragonfly.ENTRY,
                    SlimFly.ENTRY,
                    RandomRegularGraph.ENTRY,
                    SymmetricGraph.ENTRY));

    private TopologyCatalog() {}
}
