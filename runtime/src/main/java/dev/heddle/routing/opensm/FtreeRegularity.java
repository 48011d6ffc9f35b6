package dev.heddle.routing.opensm;

import dev.heddle.topology.Network;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether ftree, without a roots file, finds the switches of each rank cabled alike. It compares each with the first of
 * its rank, and of some port groups only the first, so the verdict on uneven parallel cables depends on the GUIDs. See
 * {@code fabric_validate_topology} in {@code osm_ucast_ftree.c}.
 */
final class FtreeRegularity {
    private final SubnetGraph graph;
    private final Network network;
    private final int[] rank;
    private final int leafRank;
    private final FtreeIndex index;

    FtreeRegularity(SubnetGraph graph, FtreeConditions tree) {
        this.graph = graph;
        network = graph.network;
        rank = tree.ranks();
        leafRank = tree.leafRank();
        index = tree.index();
    }

    /** The sizes of a switch's groups of ports in one direction, in the order of the neighbours' indexes. */
    private List<Integer> sizes(int s, int step) {
        return index.groups(s, step).entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(index::place)))
                .map(group -> group.getValue().size())
                .toList();
    }

    /** Above the leaves, an adapter counts as a group too. */
    private List<Integer> sizesDown(int s) {
        return rank[s] == leafRank
                ? List.of()
                : Stream.concat(
                                sizes(s, FtreeIndex.DOWN).stream(),
                                IntStream.of(network.endpointsOn(s)).mapToObj(host -> 1))
                        .toList();
    }

    /** One for each rank that ftree refuses. It names the switches that are cabled otherwise than most. */
    List<String> flaws() {
        return IntStream.of(graph.switches)
                .boxed()
                .collect(Collectors.groupingBy(s -> rank[s], TreeMap::new, Collectors.toList()))
                .descendingMap()
                .values()
                .stream()
                .filter(peers -> !peers.stream().skip(1).allMatch(s -> passes(s, peers.get(0))))
                .map(this::describe)
                .toList();
    }

    private boolean passes(int s, int first) {
        List<Integer> up = sizes(s, FtreeIndex.UP);
        List<Integer> firstUp = sizes(first, FtreeIndex.UP);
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
                        s -> List.of(sizes(s, FtreeIndex.UP), sizesDown(s)), LinkedHashMap::new, Collectors.toList()))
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
