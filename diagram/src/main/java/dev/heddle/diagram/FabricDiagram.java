package dev.heddle.diagram;

import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.Plural;
import dev.heddle.topology.Network;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A fabric with its links. All links between two boxes are one line. O(links), but for ELK's work on a few boxes. */
public final class FabricDiagram {
    private FabricDiagram() {}

    public static Diagram of(String title, FabricPlan fabric, LinkColours colours) {
        Network network = fabric.network();
        Placement placement = Placement.of(fabric);
        int[] boxOf = placement.boxOfEachNode(network);
        Map<List<Integer>, DoubleSummaryStatistics> bundles = new LinkedHashMap<>();
        network.linkedPorts()
                .filter(port -> port < network.peer(port))
                .forEach(port -> bundles.computeIfAbsent(
                                IntStream.of(port, network.peer(port))
                                        .map(end -> boxOf[network.node(end)])
                                        .sorted()
                                        .boxed()
                                        .toList(),
                                any -> new DoubleSummaryStatistics())
                        .accept(colours.value().applyAsDouble(port)));
        Sheet sheet = new Sheet(placement, colours);
        for (int box = 0; box < placement.groups.size(); box++) {
            NodeGroup group = placement.groups.get(box);
            Optional<Double> within = Optional.ofNullable(bundles.remove(List.of(box, box)))
                    .filter(any -> colours.marksBoxes())
                    .map(DoubleSummaryStatistics::getMax);
            sheet.addNode(
                    group.description()
                            + within.map(value ->
                                            "; within it: " + colours.words().apply(value))
                                    .orElse(""),
                    network.declaredName(group.nodes().get(0)),
                    group.isHost(),
                    within);
        }
        bundles.forEach((ends, links) -> sheet.addEdge(
                ends,
                links.getMax(),
                "%s -- %s: %s%s"
                        .formatted(
                                placement.groups.get(ends.get(0)).description(),
                                placement.groups.get(ends.get(1)).description(),
                                colours.words().apply(links.getMax()),
                                links.getCount() == 1 ? "" : " (the worst of " + links.getCount() + " links)")));
        return sheet.finish(
                title,
                String.format(
                        Locale.ROOT,
                        "%s, %s, %s between switches",
                        Plural.of(network.switches(), "switch"),
                        Plural.of(network.hosts(), "host"),
                        Plural.of(network.switchLinks(), "link")));
    }
}
