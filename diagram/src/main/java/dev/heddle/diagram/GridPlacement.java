package dev.heddle.diagram;

import dev.heddle.routing.grid.CoordinateTable;
import dev.heddle.topology.Network;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A lattice in the plane: its even dimensions across, and its odd ones down. A large one folds into blocks. */
final class GridPlacement {
    private static final int MOST_ALONG_SIDE = 32;
    private static final int MOST_LINKS = 2100;
    private static final int FOLDED_SIDE = 8;
    private static final double BETWEEN_BOXES = 26;

    private GridPlacement() {}

    static Placement of(Network network, CoordinateTable lattice) {
        int[] sides = {side(lattice, 0), side(lattice, 1)};
        boolean fits = Math.max(sides[0], sides[1]) <= MOST_ALONG_SIDE && network.switchLinks() <= MOST_LINKS;
        Map<List<Integer>, List<NodeGroup>> cells = IntStream.range(0, network.switches())
                .boxed()
                .collect(Collectors.groupingBy(
                        s -> IntStream.of(0, 1)
                                .mapToObj(axis -> fits ? position(lattice, s, axis) : block(lattice, s, axis))
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.mapping(s -> NodeGroup.ofSwitch(network, s), Collectors.toList())));
        double width = Math.max(
                        Label.LINE,
                        Label.width(cells.values().stream()
                                .map(cell -> NodeGroup.joined(cell).shortCaption())
                                .toList()))
                + Placement.PADDING;
        double pitch = width + (cells.size() > FOLDED_SIDE * FOLDED_SIDE ? 1 : 2) * BETWEEN_BOXES;
        Placement placement = new Placement();
        cells.forEach((cell, members) -> {
            NodeGroup group = NodeGroup.joined(members);
            placement.add(
                    group,
                    Box.around(cell.get(0) * pitch, cell.get(1) * pitch, width, Label.LINE + Placement.PADDING),
                    List.of(group.shortCaption()));
        });
        placement.notes.add((fits ? "A box is the switch of that number" : "A box is a block of so many switches")
                + ", with the hosts."
                + (lattice.dimensions() > 2
                        ? fits
                                ? " Even dimensions run across, and odd ones down."
                                : " It spans all dimensions but the first two."
                        : ""));
        return placement;
    }

    private static IntStream dimensions(CoordinateTable lattice, int axis) {
        return IntStream.iterate(axis, d -> d < lattice.dimensions(), d -> d + 2);
    }

    private static int side(CoordinateTable lattice, int axis) {
        return dimensions(lattice, axis).map(lattice::radix).reduce(1, (a, b) -> a * b);
    }

    private static int position(CoordinateTable lattice, int switchId, int axis) {
        int position = 0;
        int stride = 1;
        for (int d : dimensions(lattice, axis).toArray()) {
            position += lattice.of(switchId, d) * stride;
            stride *= lattice.radix(d);
        }
        return position;
    }

    private static int block(CoordinateTable lattice, int switchId, int axis) {
        return axis < lattice.dimensions()
                ? lattice.of(switchId, axis) / ((lattice.radix(axis) - 1) / FOLDED_SIDE + 1)
                : 0;
    }
}
