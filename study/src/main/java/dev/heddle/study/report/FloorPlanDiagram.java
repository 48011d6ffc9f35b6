package dev.heddle.study.report;

import dev.heddle.layout.Rack;
import dev.heddle.layout.RackLayout;
import dev.heddle.topology.Network;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The racks of a layout where they stand, and the bundles of cables between them. */
final class FloorPlanDiagram {
    static final int MOST_BUNDLES = 2000;

    private FloorPlanDiagram() {}

    static Drawing of(String label, RackLayout layout) {
        Network network = layout.network();
        int racks = layout.racks().size();
        int[] inside = new int[racks];
        Map<List<Integer>, Integer> bundles = new LinkedHashMap<>();
        network.interSwitchLinks().forEach(port -> {
            int here = layout.rackOf(layout.ownFabric(), port);
            int there = layout.rackOf(layout.ownFabric(), network.peer(port));
            if (here == there) {
                inside[here]++;
            } else {
                bundles.merge(List.of(Math.min(here, there), Math.max(here, there)), 1, Integer::sum);
            }
        });
        List<Drawing.Node> nodes = IntStream.range(0, racks)
                .mapToObj(index -> {
                    Rack rack = layout.racks().get(index);
                    return new Drawing.Node(
                            "rack " + index + ": " + rack.switches().size() + " switches, " + inside[index]
                                    + " cables inside",
                            Integer.toString(index),
                            (rack.position().column() + 0.5) * layout.rackWidth(),
                            (rack.position().row() + 0.5) * layout.rackDepth(),
                            inside[index],
                            false);
                })
                .toList();
        List<Drawing.Edge> edges = bundles.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_BUNDLES)
                .map(bundle -> new Drawing.Edge(
                        bundle.getKey().get(0), bundle.getKey().get(1), bundle.getValue(), bundle.getValue()))
                .toList();
        return new Drawing(
                label,
                "cables between two racks",
                edges.isEmpty() ? 1 : edges.get(0).value(),
                List.of(layout.rackWidth(), layout.rackDepth()),
                nodes,
                edges);
    }
}
