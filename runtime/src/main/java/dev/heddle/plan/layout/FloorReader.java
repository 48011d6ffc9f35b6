package dev.heddle.plan.layout;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.layout.LayoutReader;
import dev.heddle.layout.RackLayout;
import dev.heddle.layout.floor.CabledFabric;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.topology.WiredTopology;
import dev.heddle.topology.generator.SymmetricGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Lays all the fabrics of a layout's floor, of which a configuration's own is one. */
public final class FloorReader {
    private FloorReader() {}

    public static Topology topology(Settings fabric) {
        return fabric.get(FabricSchema.SETTINGS).find(FabricSchema.TOPOLOGY).orElseGet(() -> wiring(fabric));
    }

    private static WiredTopology wiring(Settings fabric) {
        return new WiredTopology(fabric.get(WiredTopology.NODES), fabric.get(WiredTopology.CABLES));
    }

    /** The site is the fabric's. */
    public static Network build(Settings fabric, ProblemSite site) {
        boolean generated = fabric.get(FabricSchema.SETTINGS).has(FabricSchema.TOPOLOGY);
        ProblemSite topologySite = FabricSchema.TOPOLOGY.in(FabricSchema.SETTINGS.in(site));
        if (generated
                && !(fabric.get(WiredTopology.NODES).isEmpty()
                        && fabric.get(WiredTopology.CABLES).isEmpty())) {
            throw topologySite.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "a fabric has either a `topology` or nodes and links of its own, not both",
                    "");
        }
        return topology(fabric).build(generated ? topologySite : site);
    }

    /** Empty for a flit fabric. */
    public static Optional<PortHardware> hardware(Settings fabric, Network network) {
        Settings properties = fabric.get(FabricSchema.SETTINGS);
        return properties
                .find(FabricSchema.STANDARD)
                .map(standard -> new PortHardware(
                        standard,
                        network,
                        wiring(fabric),
                        new PortHardware.Defaults(
                                properties.get(FabricSchema.SWITCHES),
                                properties.get(FabricSchema.HOSTS),
                                properties.get(FabricSchema.LINKS))));
    }

    /** The network is the fabric's. No rule is applied to the result. The site is the layout's. */
    public static RackLayout read(Settings layout, Settings fabric, Network network, ProblemSite site) {
        LayoutReader reader = new LayoutReader(layout, site);
        BiFunction<Settings, Network, CabledFabric> cabled = (stated, links) -> reader.cabled(
                stated.get(FabricSchema.NAME), links, hardware(stated, links).map(ports -> ports::linkRate));
        List<Settings> others = layout.find(StudySchema.OTHER_FABRICS).orElse(List.of());
        List<CabledFabric> fabrics = new ArrayList<>(ProblemSite.attemptAll(others.size(), i -> {
            ProblemSite at = StudySchema.OTHER_FABRICS.in(site).at(i);
            return cabled.apply(others.get(i), build(others.get(i), at));
        }));
        for (Settings one : others.isEmpty()
                ? others
                : Stream.concat(Stream.of(fabric), others.stream()).toList()) {
            if (topology(one) instanceof SymmetricGraph graph && graph.orbits().isEmpty()) {
                throw site.reject(
                        Rule.CONFLICTING_PROPERTIES,
                        "`" + one.get(FabricSchema.NAME) + "` is yet to be searched for, so it cannot share a floor",
                        "state the `orbits` that `heddle generate` finds for it");
            }
        }
        int own = Math.min(others.size(), layout.find(StudySchema.OWN_PLACE).orElse(0));
        fabrics.add(own, cabled.apply(fabric, network));
        return reader.read(List.copyOf(fabrics), own, topology(fabric));
    }
}
