package dev.heddle.interop.opensm;

import com.google.common.primitives.Ints;
import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether ftree, without a roots file, finds the switches of each rank cabled alike. It compares each with the first of
 * its rank, and of some port groups only the first, so the verdict on uneven parallel cables depends on the GUIDs. See
 * {@code fabric_validate_topology} and {@code fabric_make_indexing} in {@code osm_ucast_ftree.c}.
 */
final class FtreeRegularity {
    private final Network network;
    private final int[] rank;
    private final int leafRank;
    private final List<Integer> byGuid;
    /** Each switch's place in the tree: its rank, then a digit for each rank below the roots. */
    private final Map<Integer, List<Integer>> index = new HashMap<>();

    private final Set<List<Integer>> taken = new HashSet<>();

    FtreeRegularity(FabricPlan fabric, int[] rank, List<Integer> leaves) {
        this.rank = rank;
        network = fabric.network();
        leafRank = rank[leaves.get(0)];
        NodeIdentities identities = fabric.identities();
        // OpenSM sorts GUIDs in network byte order, which a little-endian machine reads backwards.
        Comparator<Integer> guidOrder =
                Comparator.comparing(s -> Long.reverseBytes(identities.guid(s)), Long::compareUnsigned);
        byGuid = IntStream.range(0, rank.length).boxed().sorted(guidOrder).toList();
        indexFrom(Collections.min(leaves, guidOrder));
    }

    private void indexFrom(int firstLeaf) {
        assign(firstLeaf, Collections.nCopies(leafRank + 1, 0), leafRank);
        Deque<Integer> open = new ArrayDeque<>(List.of(firstLeaf));
        while (!open.isEmpty()) {
            int s = open.remove();
            for (int step : new int[] {1, -1}) {
                for (int next : groups(s, step).keySet()) {
                    if (!index.containsKey(next)) {
                        assign(next, indexOf(s), Math.max(rank[s], rank[next]));
                        open.add(next);
                    }
                }
            }
        }
    }

    /** Gives a switch its neighbour's index, with the lowest value of one digit that makes it new. */
    private void assign(int s, List<Integer> ofNeighbour, int digit) {
        List<Integer> own = new ArrayList<>(ofNeighbour);
        own.set(0, rank[s]);
        own.set(digit, 0);
        while (taken.contains(own)) {
            own.set(digit, own.get(digit) + 1);
        }
        taken.add(own);
        index.put(s, own);
    }

    private List<Integer> indexOf(int s) {
        return index.getOrDefault(s, List.of());
    }

    /** The cables to each switch that is one rank down (1) or up (-1), in the order of the ports. */
    private Map<Integer, Integer> groups(int s, int step) {
        Map<Integer, Integer> cables = new LinkedHashMap<>();
        network.linkedPorts(s)
                .map(network::neighbour)
                .filter(next -> next != Network.NONE && rank[next] == rank[s] + step)
                .forEach(next -> cables.merge(next, 1, Integer::sum));
        return cables;
    }

    /** The sizes of those groups, in the order of the neighbours' indexes. */
    private List<Integer> sizes(int s, int step) {
        return groups(s, step).entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing(next -> Ints.toArray(indexOf(next)), Arrays::compare)))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Above the leaves, an adapter counts as a group too. */
    private List<Integer> sizesDown(int s) {
        return rank[s] == leafRank
                ? List.of()
                : Stream.concat(
                                sizes(s, 1).stream(),
                                IntStream.of(network.endpointsOn(s)).mapToObj(host -> 1))
                        .toList();
    }

    /** One for each rank that ftree refuses. It names the switches that are cabled otherwise than most. */
    List<String> flaws() {
        return byGuid.stream()
                .collect(Collectors.groupingBy(s -> rank[s], TreeMap::new, Collectors.toList()))
                .descendingMap()
                .values()
                .stream()
                .filter(peers -> !peers.stream().skip(1).allMatch(s -> passes(s, peers.get(0))))
                .map(this::describe)
                .toList();
    }

    private boolean passes(int s, int first) {
        List<Integer> up = sizes(s, -1);
        List<Integer> firstUp = sizes(first, -1);
        List<Integer> down = sizesDown(s);
        List<Integer> firstDown = sizesDown(first);
        return up.size() == firstUp.size()
                && down.size() == firstDown.size()
                && up.stream().allMatch(size -> size.equals(firstUp.get(0)))
                && (down.isEmpty() || down.get(0).equals(firstDown.get(0)));
    }

    private String describe(List<Integer> peers) {
        Collection<List<Integer>> alike = peers.stream()
                .sorted()
                .collect(Collectors.groupingBy(
                        s -> List.of(sizes(s, -1), sizesDown(s)), LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Integer> usual = Collections.max(
                alike,
                Comparator.<List<Integer>>comparingInt(List::size)
                        .thenComparingInt(switches -> network.degree(switches.get(0))));
        List<String> odd = alike.stream()
                .filter(switches -> !switches.equals(usual))
                .flatMap(List::stream)
                .sorted()
                .map(network::name)
                .toList();
        return odd.isEmpty()
                ? network.name(usual.get(0))
                        + " and the others of its tier have more cables to one switch than to another"
                : String.join(", ", odd) + (odd.size() == 1 ? " is" : " are") + " cabled otherwise than "
                        + network.name(usual.get(0));
    }
}
