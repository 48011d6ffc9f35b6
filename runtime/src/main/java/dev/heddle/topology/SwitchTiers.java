package dev.heddle.topology;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How far each switch is from the nearest one that has hosts. */
public final class SwitchTiers {
    private SwitchTiers() {}

    /** 0 for a leaf, and {@link Network#NONE} for a switch that reaches no host. Costs O(ports). */
    public static int[] of(Network network) {
        int[] tiers = IntStream.of(network.hostsPerSwitch())
                .map(hosts -> hosts > 0 ? 0 : Network.NONE)
                .toArray();
        Deque<Integer> open = IntStream.range(0, tiers.length)
                .filter(s -> tiers[s] == 0)
                .boxed()
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!open.isEmpty()) {
            int s = open.remove();
            network.linkedPorts(s)
                    .map(network::neighbour)
                    .filter(next -> next != Network.NONE && tiers[next] == Network.NONE)
                    .forEach(next -> {
                        tiers[next] = tiers[s] + 1;
                        open.add(next);
                    });
        }
        return tiers;
    }
}
