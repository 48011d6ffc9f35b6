package dev.heddle.routing.algorithm;

import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An order of the switches for up/down routing, from the top. It puts the higher tiers first, which keeps every minimal path
 * of a tree whatever links that lacks. If two switches with hosts then have no common ancestor, it goes by the distance from
 * one well-connected leaf instead, which joins all.
 */
final class TieredOrder {
    private final Network network;
    private final ConnectedComponents components;
    private final int[] attached;

    private TieredOrder(Network network) {
        this.network = network;
        components = new ConnectedComponents(network);
        attached = network.hostsPerSwitch();
    }

    static int[] of(Network network, int[] tiers) {
        TieredOrder order = new TieredOrder(network);
        int[] depth = SwitchTiers.from(network, order.roots()::contains);
        int[] tiered =
                order.sorted(Comparator.<Integer>comparingInt(s -> -tiers[s]).thenComparingInt(s -> depth[s]));
        return order.joinsAllHosts(tiered) ? tiered : order.sorted(Comparator.comparingInt(s -> depth[s]));
    }

    /** In each connected part: among the switches with at least half the hosts of the fullest, one with the most neighbours. */
    private Set<Integer> roots() {
        int most = IntStream.of(attached).max().orElse(0);
        long[] neighbours = IntStream.range(0, attached.length)
                .mapToLong(s -> network.linkedPorts(s)
                        .filter(network::joinsSwitches)
                        .map(network::neighbour)
                        .distinct()
                        .count())
                .toArray();
        Comparator<Integer> fitness = Comparator.<Integer, Boolean>comparing(s -> 2 * attached[s] >= most)
                .thenComparingLong(s -> neighbours[s]);
        return Set.copyOf(IntStream.range(0, attached.length)
                .boxed()
                .collect(Collectors.toMap(components::ofSwitch, s -> s, BinaryOperator.maxBy(fitness)))
                .values());
    }

    private int[] sorted(Comparator<Integer> order) {
        return IntStream.range(0, network.switches())
                .boxed()
                .sorted(order)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Two switches have a route if both can climb to one summit, which is a switch with no way up. */
    private boolean joinsAllHosts(int[] topDown) {
        Map<Integer, Set<BitSet>> kindsByPart = new HashMap<>();
        BitSet[] summits = new BitSet[network.switches()];
        int found = 0;
        for (int s : topDown) {
            BitSet own = new BitSet();
            network.linkedPorts(s)
                    .map(network::neighbour)
                    .filter(next -> next != Network.NONE && summits[next] != null)
                    .forEach(next -> own.or(summits[next]));
            if (own.isEmpty()) {
                own.set(found++);
            }
            summits[s] = own;
            if (attached[s] > 0) {
                kindsByPart
                        .computeIfAbsent(components.ofSwitch(s), any -> new HashSet<>())
                        .add(own);
            }
        }
        return kindsByPart.values().stream()
                .allMatch(kinds -> kinds.stream().allMatch(one -> kinds.stream().allMatch(one::intersects)));
    }
}
