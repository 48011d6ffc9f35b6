package dev.heddle.topology.generator;

import dev.heddle.api.extension.TopologyExtension;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.topology.Topology;
import java.util.List;

/** The catalog of generated topologies. */
public final class TopologyCatalog {
    public static final CatalogFamily<Topology> ALL = ExtensionLoader.added(
            new CatalogFamily<>(
                    "topology",
                    List.of(
                            MeshOrTorus.MESH,
                            MeshOrTorus.TORUS,
                            MeshOrTorus.HYPERCUBE,
                            MeshOrTorus.CONCENTRATED,
                            FatTree.ENTRY,
                            LeafSpine.ENTRY,
                            Butterfly.CROSSBAR,
                            Butterfly.ENTRY,
                            FlattenedButterfly.ENTRY,
                            FlattenedButterfly.HYPERX,
                            Dragonfly.ENTRY,
                            DragonflyPlus.ENTRY,
                            SlimFly.ENTRY,
                            PolarFly.ENTRY,
                            RandomRegularGraph.ENTRY,
                            SymmetricGraph.ENTRY)),
            TopologyExtension.class,
            ExtensionTopology::new);

    private TopologyCatalog() {}
}
