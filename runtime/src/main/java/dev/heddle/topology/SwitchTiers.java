package dev.heddle.topology;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How far each switch is from the nearest one that has hosts. */
public final class SwitchTiers {
    private SwitchTiers() {}

    /** 0 for a leaf, and {@link Network#NONE} for a switch that reaches no host. */
    public static int[] of(Network network) {
        int[] hosts = network.hostsPerSwitch();
        return from(network, s -> hosts[s] > 0);
    }

    /** The links from the nearest of some switches to each switch, or {@link Network#NONE}. Costs O(ports). */
    public static int[] from(Network network, IntPredicate isLowest) {
        int[] tiers = IntStream.range(0, network.switches())
                .map(s -> isLowest.test(s) ? 0 : Network.NONE)
                .toArray();
        Deque<Integer> open = IntStream.range(0, tiers.length)
                .filter(isLowest)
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
