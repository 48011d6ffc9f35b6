package dev.heddle.layout;

import dev.heddle.topology.Network;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How many links join each pair of items, such as switches or racks. Links within an item are left out. */
final class LinkCounts {
    /** By item, the items that it is tied to, and by how many links. */
    final int[][] others;

    final int[][] links;

    /** The function lists an item at the far end of each of an item's links. */
    LinkCounts(int items, IntFunction<IntStream> farEnds) {
        others = new int[items][];
        links = new int[items][];
        int[] count = new int[items];
        for (int item = 0; item < items; item++) {
            int own = item;
            others[item] = farEnds.apply(item)
                    .filter(other -> other != own && count[other]++ == 0)
                    .toArray();
            links[item] = IntStream.of(others[item]).map(other -> count[other]).toArray();
            IntStream.of(others[item]).forEach(other -> count[other] = 0);
        }
    }

    /** Of the links between switches. */
    static LinkCounts of(Network network, int items, IntUnaryOperator itemOfSwitch) {
        Map<Integer, List<Integer>> members =
                IntStream.range(0, network.switches()).boxed().collect(Collectors.groupingBy(itemOfSwitch::applyAsInt));
        return new LinkCounts(
                items,
                item -> members.getOrDefault(item, List.of()).stream()
                        .flatMapToInt(network::linkedPorts)
                        .filter(network::joinsSwitches)
                        .map(port -> itemOfSwitch.applyAsInt(network.neighbour(port))));
    }

    /** What a link costs between two places, or two items. */
    @FunctionalInterface
    interface Cost {
        double between(int one, int other);
    }

    /** Over all links, given the cost between their items. */
    double sum(Cost cost) {
        double sum = 0;
        for (int item = 0; item < others.length; item++) {
            for (int i = 0; i < others[item].length; i++) {
                sum += links[item][i] * cost.between(item, others[item][i]);
            }
        }
        return sum / 2;
    }
}
