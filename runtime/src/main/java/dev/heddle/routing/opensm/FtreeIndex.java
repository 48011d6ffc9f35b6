package dev.heddle.routing.opensm;

import static java.util.Objects.requireNonNull;

import dev.heddle.topology.Network;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The order that ftree gives to the switches of a tree. An index is a switch's rank, and then a digit for each rank below
 * the roots. See {@code fabric_make_indexing} in {@code osm_ucast_ftree.c}.
 */
final class FtreeIndex {
    static final int UP = -1;
    static final int SIDEWAYS = 0;
    static final int DOWN = 1;

    private final Network network;
    private final int[][] trunks;
    private final int[] rank;
    private final Map<Integer, List<Integer>> indexes = new HashMap<>();
    private final Set<List<Integer>> taken = new HashSet<>();

    /** By switch, its place in the order of the indexes. Those that the search does not reach share the last. */
    private final int[] place;

    FtreeIndex(SubnetGraph graph, int[] rank, int firstLeaf) {
        this.rank = rank;
        network = graph.network;
        trunks = graph.trunks();
        int leafRank = rank[firstLeaf];
        assign(firstLeaf, Collections.nCopies(leafRank + 1, 0), leafRank);
        for (Deque<Integer> open = new ArrayDeque<>(List.of(firstLeaf)); !open.isEmpty(); ) {
            int s = open.remove();
            for (int step : rank[s] < leafRank ? new int[] {DOWN, UP} : new int[] {UP}) {
                for (int next : groups(s, step).keySet()) {
                    if (!indexes.containsKey(next)) {
                        assign(next, requireNonNull(indexes.get(s)), Math.max(rank[s], rank[next]));
                        open.add(next);
                    }
                }
            }
        }
        place = new int[network.switches()];
        Arrays.fill(place, Integer.MAX_VALUE);
        SortedMap<int[], Integer> sorted = new TreeMap<>(Arrays::compare);
        indexes.forEach((s, index) ->
                sorted.put(index.stream().mapToInt(Integer::intValue).toArray(), s));
        int places = 0;
        for (int s : sorted.values()) {
            place[s] = places++;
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
        indexes.put(s, own);
    }

    int place(int s) {
        return place[s];
    }

    /** A switch's ports to each neighbour that is a step away in rank, in the order of the ports. */
    Map<Integer, List<Integer>> groups(int s, int step) {
        Map<Integer, List<Integer>> groups = new LinkedHashMap<>();
        for (int port : trunks[s]) {
            if (rank[network.neighbour(port)] == rank[s] + step) {
                groups.computeIfAbsent(network.neighbour(port), any -> new ArrayList<>())
                        .add(port);
            }
        }
        return groups;
    }
}
