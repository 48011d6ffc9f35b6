package dev.heddle.diagram;

import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.LayeringStrategy;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** A tree in rows, with its hosts at the bottom. ELK's layered algorithm orders each row so that few links cross. */
final class TierPlacement {
    private static final int MOST_IN_ROW = 36;
    private static final int MOST_FOLDED = 16;
    private static final double WIDEST_ROW = 1150;
    private static final double BETWEEN_BOXES = 10;
    private static final double BETWEEN_ROWS = 120;

    /** A switch with under this share of the most hosts is a spine that happens to have some, such as the manager's. */
    private static final double LEAF_SHARE = 0.25;

    private final Placement placement = new Placement();
    private final List<Integer> rowOfBox = new ArrayList<>();

    private TierPlacement() {}

    /** By switch, from 0 for the leaves. */
    static int[] tiers(Network network) {
        int[] hosts = network.hostsPerSwitch();
        double enough = Math.max(1, LEAF_SHARE * IntStream.of(hosts).max().orElseThrow());
        int[] first = SwitchTiers.from(network, s -> hosts[s] >= enough);
        return IntStream.of(SwitchTiers.from(network, s -> hosts[s] > 0 && first[s] % 2 != 1))
                .map(tier -> Math.max(0, tier))
                .toArray();
    }

    static Placement of(Network network, int[] tiers) {
        List<List<NodeGroup>> rows = new ArrayList<>();
        for (int tier = IntStream.of(tiers).max().orElseThrow(); tier >= 0; tier--) {
            int own = tier;
            rows.add(fitted(NodeGroup.ofSwitches(
                    network, IntStream.range(0, tiers.length).filter(s -> tiers[s] == own))));
        }
        if (network.hosts() > 0) {
            rows.add(hosts(network, rows));
        }
        return new TierPlacement().place(network, rows);
    }

    private static List<NodeGroup> fitted(List<NodeGroup> row) {
        return row.size() <= MOST_IN_ROW ? row : NodeGroup.folded(row, MOST_FOLDED);
    }

    /** If they are many, those that are linked to the same boxes share one. */
    private static List<NodeGroup> hosts(Network network, List<List<NodeGroup>> switchRows) {
        List<NodeGroup> each = IntStream.range(0, network.hosts())
                .mapToObj(host -> NodeGroup.ofHost(network, host))
                .toList();
        Map<Integer, Integer> firstInBox = new HashMap<>();
        switchRows.stream()
                .flatMap(List::stream)
                .forEach(group -> group.nodes()
                        .forEach(s -> firstInBox.put(s, group.nodes().get(0))));
        Map<Set<Integer>, List<NodeGroup>> alike = each.stream()
                .collect(Collectors.groupingBy(
                        host -> host.nodes().stream()
                                .map(node -> firstInBox.getOrDefault(
                                        network.switchOfEndpoint(node - network.switches()), Network.NONE))
                                .collect(Collectors.toSet()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return each.size() <= MOST_IN_ROW
                ? each
                : fitted(alike.values().stream().map(NodeGroup::joined).toList());
    }

    private Placement place(Network network, List<List<NodeGroup>> rows) {
        placement.isTiered = true;
        for (int row = 0; row < rows.size(); row++) {
            placement.groups.addAll(rows.get(row));
            rowOfBox.addAll(Collections.nCopies(rows.get(row).size(), row));
        }
        List<NodeGroup> all = List.copyOf(placement.groups);
        double[] rank = ranksWithinRows(network);
        placement.groups.clear();
        double width = rows.stream()
                .mapToDouble(row -> row.size() * (boxOf(row).width() + BETWEEN_BOXES))
                .max()
                .orElseThrow();
        double top = 0;
        for (int row = 0; row < rows.size(); row++) {
            int own = row;
            List<NodeGroup> ordered = IntStream.range(0, all.size())
                    .filter(box -> rowOfBox.get(box) == own)
                    .boxed()
                    .sorted(Comparator.comparingDouble(box -> rank[box]))
                    .map(all::get)
                    .toList();
            top = addRow(ordered, top, Math.max(width, WIDEST_ROW / 2)) + BETWEEN_ROWS;
        }
        return placement;
    }

    /** The size of each box. If the captions do not fit side by side, they stand upright. */
    private static Box boxOf(List<NodeGroup> row) {
        double length = Label.width(row.stream().map(NodeGroup::caption).toList()) + 2 * Placement.PADDING;
        double thickness = Label.LINE + 2 * Placement.PADDING;
        return row.size() * (length + BETWEEN_BOXES) <= WIDEST_ROW
                ? new Box(0, 0, Math.max(length, thickness), thickness)
                : new Box(0, 0, thickness - 2, length);
    }

    /** Returns its lower edge. */
    private double addRow(List<NodeGroup> row, double top, double width) {
        Box size = boxOf(row);
        boolean isUpright = size.height() > size.width();
        for (int i = 0; i < row.size(); i++) {
            Box box = size.moved((i + 0.5) * width / row.size() - size.width() / 2, top);
            placement.add(
                    row.get(i), box, isUpright ? List.of() : List.of(row.get(i).caption()));
            if (isUpright) {
                placement.labels.add(Label.upright(row.get(i).caption(), box.centreX(), box.centreY()));
            }
        }
        String count = NodeGroup.joined(row).counted();
        placement.labels.add(Label.from(count, width + BETWEEN_BOXES, top + size.height() / 2, Label.USUAL_SIZE));
        return top + size.height();
    }

    /** By box, a number that rises from left to right. */
    private double[] ranksWithinRows(Network network) {
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN)
                .setProperty(LayeredOptions.LAYERING_STRATEGY, LayeringStrategy.INTERACTIVE)
                .setProperty(LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY, OrderingStrategy.NODES_AND_EDGES)
                .setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.SIMPLE)
                .setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE)
                .setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false)
                .setProperty(LayeredOptions.THOROUGHNESS, 1);
        List<ElkNode> nodes = rowOfBox.stream()
                .map(row -> {
                    ElkNode node = ElkGraphUtil.createNode(graph);
                    node.setDimensions(1, 1);
                    node.setLocation(0, row * BETWEEN_ROWS);
                    return node;
                })
                .toList();
        int[] boxOf = placement.boxOfEachNode(network);
        network.linkedPorts()
                .mapToObj(port -> List.of(boxOf[network.node(port)], boxOf[network.node(network.peer(port))]))
                .distinct()
                .filter(ends -> rowOfBox.get(ends.get(0)) + 1 == rowOfBox.get(ends.get(1)))
                .sorted(Comparator.comparing((List<Integer> ends) -> ends.get(0))
                        .thenComparing(ends -> ends.get(1)))
                .forEach(ends -> ElkGraphUtil.createSimpleEdge(nodes.get(ends.get(0)), nodes.get(ends.get(1))));
        // This also registers the options' defaults, which ELK otherwise looks for among Eclipse's plug-ins.
        LayoutMetaDataService.getInstance();
        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
        return nodes.stream().mapToDouble(ElkNode::getX).toArray();
    }
}
