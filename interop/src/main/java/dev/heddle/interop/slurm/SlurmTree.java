package dev.heddle.interop.slurm;

import static java.util.Objects.requireNonNull;

import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A fabric's switches as Slurm's tree: those with hosts are leaves, and each other lists those one tier below.
 * A host of several rails counts on the leaf of its first. */
final class SlurmTree {
    private final Network network;
    private final int[] tiers;

    /** From the leaves up. */
    private final Map<Integer, BitSet> leavesBelow = new LinkedHashMap<>();

    private final Set<Integer> children = new HashSet<>();

    SlurmTree(Network network) {
        this.network = network;
        tiers = SwitchTiers.from(network, s -> network.hostsAt(s).length > 0);
        List<Integer> upwards = IntStream.range(0, tiers.length)
                .filter(s -> tiers[s] != Network.NONE)
                .boxed()
                .sorted(Comparator.comparingInt(s -> tiers[s]))
                .toList();
        for (int s : upwards) {
            BitSet leaves = new BitSet();
            leaves.set(s, isLeaf(s));
            below(s).forEach(child -> leaves.or(leaves(child)));
            leavesBelow.put(s, leaves);
        }
        // A leaf that has no hosts yet is two tiers from any, and would become the parent of its spines.
        for (int i = upwards.size() - 1; i >= 0; i--) {
            int s = upwards.get(i);
            if (tiers[s] > 1
                    && !children.contains(s)
                    && below(s).anyMatch(child -> leaves(child).equals(leaves(s)))) {
                leavesBelow.remove(s);
            } else {
                below(s).forEach(children::add);
            }
        }
    }

    private BitSet leaves(int s) {
        return requireNonNull(leavesBelow.get(s));
    }

    /** From the leaves up, without those that join no more hosts than a switch below them does. */
    Set<Integer> switches() {
        return leavesBelow.keySet();
    }

    boolean isLeaf(int s) {
        return tiers[s] == 0;
    }

    IntStream below(int s) {
        return network.linkedPorts(s)
                .filter(network::joinsSwitches)
                .map(network::neighbour)
                .filter(other -> tiers[other] < tiers[s])
                .distinct()
                .sorted();
    }

    /** The highest switches of each connected part that has no common top, as in a torus. */
    SortedMap<Integer, List<Integer>> partsWithoutTop() {
        ConnectedComponents components = new ConnectedComponents(network);
        Map<Integer, Long> leavesOfPart = switches().stream()
                .filter(this::isLeaf)
                .collect(Collectors.groupingBy(components::ofSwitch, Collectors.counting()));
        SortedMap<Integer, List<Integer>> tops = switches().stream()
                .filter(s -> !children.contains(s))
                .collect(Collectors.groupingBy(components::ofSwitch, TreeMap::new, Collectors.toList()));
        tops.entrySet()
                .removeIf(part -> part.getValue().stream()
                        .anyMatch(top -> leaves(top).cardinality() == leavesOfPart.getOrDefault(part.getKey(), 0L)));
        return tops;
    }
}
