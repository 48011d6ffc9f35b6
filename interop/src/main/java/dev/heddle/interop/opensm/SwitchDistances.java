package dev.heddle.interop.opensm;

import dev.heddle.topology.Network;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Counts the cables between switches. */
final class SwitchDistances {
    private SwitchDistances() {}

    /** From the nearest source to each switch, or {@link Network#NONE}. Costs O(ports). */
    static int[] from(Network network, IntPredicate isSource) {
        int[] distances = IntStream.range(0, network.switches())
                .map(s -> isSource.test(s) ? 0 : Network.NONE)
                .toArray();
        Deque<Integer> open = IntStream.range(0, distances.length)
                .filter(isSource)
                .boxed()
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!open.isEmpty()) {
            int s = open.remove();
            network.linkedPorts(s)
                    .map(network::neighbour)
                    .filter(next -> next != Network.NONE && distances[next] == Network.NONE)
                    .forEach(next -> {
                        distances[next] = distances[s] + 1;
                        open.add(next);
                    });
        }
        return distances;
    }
}
