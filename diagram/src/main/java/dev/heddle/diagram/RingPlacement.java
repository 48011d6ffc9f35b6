package dev.heddle.diagram;

import com.google.common.collect.Lists;
import dev.heddle.topology.Network;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Switches, or groups of them, round a circle. */
final class RingPlacement {
    private static final int MOST_ON_RING = 48;
    private static final int MOST_FOLDED = 24;
    private static final int MOST_SWITCHES_IN_GROUPS = 100;
    private static final double BETWEEN_BOXES = 8;
    private static final double LEAST_RADIUS = 160;

    private RingPlacement() {}

    static Placement ofSwitches(Network network) {
        List<NodeGroup> each = NodeGroup.ofSwitches(network, IntStream.range(0, network.switches()));
        return ring(
                each.size() <= MOST_ON_RING ? each : NodeGroup.folded(each, MOST_FOLDED),
                group -> List.of(group.caption()));
    }

    /** The groups are of consecutive switches. */
    static Placement ofGroups(Network network, int count) {
        List<List<NodeGroup>> groups = Lists.partition(
                NodeGroup.ofSwitches(network, IntStream.range(0, network.switches())),
                (network.switches() - 1) / count + 1);
        if (network.switches() <= MOST_SWITCHES_IN_GROUPS) {
            return ringOfRings(groups);
        }
        List<NodeGroup> whole = groups.stream().map(NodeGroup::joined).toList();
        int size = whole.get(0).count();
        return ring(count <= MOST_ON_RING ? whole : NodeGroup.folded(whole, MOST_FOLDED), group -> {
            int first = group.nodes().get(0) / size;
            int last = group.nodes().get(group.count() - 1) / size;
            return List.of(first == last ? "group " + first : "groups " + first + ".." + last, group.counted());
        });
    }

    /** So that circles of a diameter do not touch. */
    private static double radius(int count, double diameter) {
        return count == 1 ? 0 : (diameter + BETWEEN_BOXES) / 2 / Math.sin(Math.PI / count);
    }

    private static Box onCircle(int index, int count, double radius, Box centred) {
        double angle = 2 * Math.PI * index / count;
        return centred.moved(radius * Math.sin(angle), -radius * Math.cos(angle));
    }

    private static Placement ring(List<NodeGroup> groups, Function<NodeGroup, List<String>> captions) {
        List<List<String>> lines = groups.stream().map(captions).toList();
        Box size = Box.around(
                0,
                0,
                Label.width(lines.stream().flatMap(List::stream).toList()) + 2 * Placement.PADDING,
                lines.get(0).size() * Label.LINE + 2 * Placement.PADDING);
        double radius = Math.max(LEAST_RADIUS, radius(groups.size(), Math.hypot(size.width(), size.height())));
        Placement placement = new Placement();
        IntStream.range(0, groups.size())
                .forEach(i -> placement.add(groups.get(i), onCircle(i, groups.size(), radius, size), lines.get(i)));
        placement.notes.add("A box includes the hosts of its switches.");
        return placement;
    }

    private static Placement ringOfRings(List<List<NodeGroup>> groups) {
        Box size = Box.around(0, 0, Label.width("00") + Placement.PADDING, Label.LINE + Placement.PADDING);
        double inner = radius(groups.get(0).size(), Math.hypot(size.width(), size.height()) + BETWEEN_BOXES);
        double side = 2 * inner + size.width() + 2 * BETWEEN_BOXES;
        double outer = Math.max(LEAST_RADIUS, radius(groups.size(), Math.hypot(side, side)));
        Placement placement = new Placement();
        for (int g = 0; g < groups.size(); g++) {
            Box frame = onCircle(g, groups.size(), outer, Box.around(0, 0, side, side));
            List<NodeGroup> members = groups.get(g);
            placement.frames.add(frame);
            IntStream.range(0, members.size())
                    .forEach(i -> placement.add(
                            members.get(i),
                            onCircle(i, members.size(), inner, size.moved(frame.centreX(), frame.centreY())),
                            List.of(members.get(i).shortCaption())));
        }
        placement.notes.add("A box is the switch of that number, with its hosts. A shaded square is a group.");
        return placement;
    }
}
