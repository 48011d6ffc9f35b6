package dev.heddle.plan;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.layout.RackLayout;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.WiredTopology;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Warns of the lengths and latencies that a fabric states, where an experiment's layout puts those of its own cables in their place. */
final class ReplacedLengthRule {
    private static final String HINT = "remove it, or place the racks so that the cable is that long";

    private ReplacedLengthRule() {}

    /** The site is the fabric's. */
    static void check(Settings fabric, RackLayout layout, ProblemSite site) {
        Network stated = layout.network();
        Map<Integer, List<Integer>> byCable = stated.linkedPorts()
                .filter(port -> port < stated.peer(port) && stated.statedLatency(port) != 0)
                .boxed()
                .collect(Collectors.groupingBy(stated::cable, TreeMap::new, Collectors.toList()));
        ProblemSite properties = FabricSchema.SETTINGS.in(site);
        byCable.forEach((cable, ports) -> (cable == Network.NONE
                        ? FabricSchema.TOPOLOGY.in(properties)
                        : WiredTopology.CABLES.in(site).at(cable))
                .reportEach(
                        Rule.LENGTH_REPLACED,
                        ports,
                        port -> String.format(
                                Locale.ROOT,
                                "the layout replaces the stated length or latency of %s with that of a cable of %.1f m",
                                stated.linkName(port),
                                layout.length(port)),
                        HINT));
        Settings links = fabric.get(FabricSchema.SETTINGS).get(FabricSchema.LINKS);
        for (Parameter<?> usual : List.of(FabricSchema.LATENCY, FabricSchema.HOST_LATENCY, PortHardware.LENGTH)) {
            if (links.has(usual) && !links.block().find(usual.name()).equals(usual.fallback())) {
                usual.in(FabricSchema.LINKS.in(properties))
                        .report(
                                Rule.LENGTH_REPLACED,
                                "the layout replaces this `" + usual.name() + "` with that of each cable",
                                HINT);
            }
        }
    }
}
