package dev.heddle.study.report;

import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A fabric coloured by the utilisation of its links. An edge or a node shows the busiest link that it stands for. */
final class LinkLoadDiagram {
    private LinkLoadDiagram() {}

    /** The utilisation is by link name. */
    static Drawing of(String label, FabricPlan fabric, Map<String, Double> utilisation) {
        Network network = fabric.network();
        DiagramLayout groups = new DiagramLayout(fabric);
        double[] inside = new double[groups.markers().size()];
        Map<List<Integer>, DoubleSummaryStatistics> between = new LinkedHashMap<>();
        network.linkedPorts().filter(port -> port < network.peer(port)).forEach(port -> {
            int peer = network.peer(port);
            double busy = Math.max(
                    utilisation.getOrDefault(network.linkName(port), 0.0),
                    utilisation.getOrDefault(network.linkName(peer), 0.0));
            int here = groups.markerOf(network.node(port));
            int there = groups.markerOf(network.node(peer));
            if (here == there || network.isEndpoint(peer)) {
                inside[there] = Math.max(inside[there], busy);
            }
            if (here != there) {
                between.computeIfAbsent(
                                List.of(Math.min(here, there), Math.max(here, there)),
                                pair -> new DoubleSummaryStatistics())
                        .accept(busy);
            }
        });
        List<Drawing.Node> nodes = IntStream.range(0, inside.length)
                .mapToObj(index -> {
                    DiagramLayout.Marker marker = groups.markers().get(index);
                    return new Drawing.Node(
                            marker.name(), marker.caption(), marker.x(), marker.y(), inside[index], marker.isHost());
                })
                .toList();
        return new Drawing(
                label,
                "utilisation (share of time)",
                1,
                List.of(),
                nodes,
                between.entrySet().stream()
                        .map(edge -> new Drawing.Edge(
                                edge.getKey().get(0),
                                edge.getKey().get(1),
                                edge.getValue().getMax(),
                                (int) edge.getValue().getCount()))
                        .toList());
    }
}
