package dev.heddle.diagram;

import dev.heddle.plan.FabricPlan;
import dev.heddle.routing.grid.CoordinateTable;
import dev.heddle.routing.grid.WiredMesh;
import dev.heddle.topology.Network;
import dev.heddle.topology.generator.GridTopology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Where a drawing puts its boxes and their captions, before any link is drawn. */
final class Placement {
    static final double PADDING = 5;

    final List<NodeGroup> groups = new ArrayList<>();
    final List<Box> boxes = new ArrayList<>();
    final List<Box> frames = new ArrayList<>();
    final List<Label> labels = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    /** Whether links between rows join the facing edges of their boxes, and not the centres. */
    boolean isTiered;

    static Placement of(FabricPlan fabric) {
        Network network = fabric.network();
        if (fabric.topology() instanceof GridTopology grid) {
            return GridPlacement.of(network, new CoordinateTable(grid.lattice()));
        }
        if (fabric.topology().naturalRacks().isPresent()) {
            return RingPlacement.ofGroups(
                    network, fabric.topology().naturalRacks().getAsInt());
        }
        int[] tiers = TierPlacement.tiers(network);
        if (network.switches() <= 2 || IntStream.of(tiers).anyMatch(tier -> tier > 0)) {
            return TierPlacement.of(network, tiers);
        }
        return WiredMesh.find(network)
                .map(mesh -> GridPlacement.of(network, mesh))
                .orElseGet(() -> RingPlacement.ofSwitches(network));
    }

    void add(NodeGroup group, Box box, List<String> lines) {
        groups.add(group);
        add(box, lines);
    }

    /** With lines of text in its middle. */
    void add(Box box, List<String> lines) {
        boxes.add(box);
        IntStream.range(0, lines.size())
                .forEach(line -> labels.add(Label.centred(
                        lines.get(line),
                        box.centreX(),
                        box.centreY() + (line - (lines.size() - 1) / 2.0) * Label.LINE)));
    }

    /** By node. An endpoint whose host has no box shares its switch's; one without a link either has {@link Network#NONE}. */
    int[] boxOfEachNode(Network network) {
        int[] boxOf = new int[network.nodes()];
        Arrays.fill(boxOf, Network.NONE);
        IntStream.range(0, groups.size()).forEach(box -> groups.get(box).nodes().forEach(node -> boxOf[node] = box));
        IntStream.range(0, network.endpoints())
                .filter(endpoint -> boxOf[network.switches() + endpoint] == Network.NONE
                        && network.switchOfEndpoint(endpoint) != Network.NONE)
                .forEach(endpoint -> boxOf[network.switches() + endpoint] = boxOf[network.switchOfEndpoint(endpoint)]);
        return boxOf;
    }
}
