package dev.heddle.routing.opensm;

import dev.heddle.topology.Network;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The tables of the engine ftree (Zahavi and others, 2010), for a fabric whose endpoints are all compute nodes. From each
 * destination a main route climbs the least used links to a root, and from every switch on any way up, routes descend to
 * all that have no shorter one. See {@code fabric_route_downgoing_by_going_up} in {@code osm_ucast_ftree.c}.
 */
final class FtreeRouter {
    private static final int CLIMBS = FtreePortGroup.CLIMBS;
    private static final int DESCENTS = FtreePortGroup.DESCENTS;

    private final SubnetGraph graph;
    private final SwitchTables tables;
    private final int[] rank;
    private final FtreeIndex index;
    private final int leafRank;

    /** By switch. */
    private final FtreePortGroup[][] up;

    private final FtreePortGroup[][] down;
    private final FtreePortGroup[][] sideways;

    /** Whether a count has changed since the switch's list was sorted. */
    private final boolean[] downUnsorted;

    private final boolean[] upUnsorted;
    private final int[] switchesOfRank;

    /** For the destination in hand: its row, and each switch's hops to it. */
    private byte[] row = new byte[0];

    private final int[] distance;
    private boolean isDummy;

    /** By rank: the switches without a route, and a bound on the distance of the others. They save most futile offers. */
    private final int[] unreached;

    private final int[] farthest;

    FtreeRouter(SubnetGraph graph, SwitchTables tables) {
        this.graph = graph;
        this.tables = tables;
        FtreeConditions tree = new FtreeConditions(graph);
        rank = tree.ranks();
        index = tree.index();
        leafRank = tree.leafRank();
        up = groups(FtreeIndex.UP);
        down = groups(FtreeIndex.DOWN);
        sideways = groups(FtreeIndex.SIDEWAYS);
        downUnsorted = new boolean[rank.length];
        upUnsorted = new boolean[rank.length];
        switchesOfRank = new int[IntStream.of(rank).max().orElseThrow() + 2];
        for (int s : graph.switches) {
            switchesOfRank[rank[s]]++;
            upUnsorted[s] = true;
            downUnsorted[s] = rank[s] < leafRank && index.place(s) != Integer.MAX_VALUE;
        }
        distance = new int[rank.length];
        unreached = new int[switchesOfRank.length];
        farthest = new int[switchesOfRank.length];
    }

    private FtreePortGroup[][] groups(int step) {
        FtreePortGroup[][] groups = new FtreePortGroup[rank.length][];
        for (int s : graph.switches) {
            groups[s] = index.groups(s, step).entrySet().stream()
                    .map(group ->
                            new FtreePortGroup(group.getKey(), index.place(group.getKey()), farEnds(group.getValue())))
                    .toArray(FtreePortGroup[]::new);
        }
        return groups;
    }

    private byte[] farEnds(List<Integer> ports) {
        byte[] entries = new byte[ports.size()];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = tables.entry(graph.network.peer(ports.get(i)));
        }
        return entries;
    }

    /** A leaf with fewer endpoints than the fullest is made up with dummies, whose routes only move the counts. */
    void route() {
        List<Integer> leaves = leaves();
        int fullest = leaves.stream()
                .mapToInt(leaf -> graph.endpoints[leaf].length)
                .max()
                .orElseThrow();
        byte[] discarded = tables.emptyRow();
        for (int leaf : leaves) {
            for (int i = 0; i < fullest; i++) {
                isDummy = i >= graph.endpoints[leaf].length;
                routeTo(leaf, isDummy ? discarded : tables.startEndpoint(graph.endpoints[leaf][i]), true);
            }
        }
        isDummy = false;
        for (int s : tables.listsSwitches() ? graph.switches : new int[0]) {
            routeTo(s, tables.startSwitch(s), false);
        }
    }

    /** The switches of the leaves' rank by index, from the first that has an endpoint to the last. */
    private List<Integer> leaves() {
        List<Integer> ofRank = IntStream.of(graph.switches)
                .filter(s -> rank[s] == leafRank)
                .boxed()
                .sorted(Comparator.comparingInt(index::place))
                .toList();
        IntSummaryStatistics used = IntStream.range(0, ofRank.size())
                .filter(i -> graph.endpoints[ofRank.get(i)].length > 0)
                .summaryStatistics();
        return ofRank.subList(used.getMin(), used.getMax() + 1);
    }

    private void routeTo(int target, byte[] entries, boolean isMain) {
        row = entries;
        Arrays.fill(distance, SwitchTables.NO_PATH);
        Arrays.fill(farthest, 0);
        System.arraycopy(switchesOfRank, 0, unreached, 0, unreached.length);
        reach(target, 0);
        climb(target, Network.NONE, isMain, 0);
    }

    private void reach(int s, int hops) {
        unreached[rank[s]] -= distance[s] == SwitchTables.NO_PATH ? 1 : 0;
        farthest[rank[s]] = Math.max(farthest[rank[s]], hops);
        distance[s] = hops;
    }

    /** Gives the neighbour a route over the group's least used cable, which it returns, unless it has one that is as short. */
    private int offer(FtreePortGroup group, int kind, int hops) {
        if (distance[group.neighbour] <= hops) {
            return Network.NONE;
        }
        int cable = group.leastUsed(kind);
        row[group.neighbour] = group.entry(cable);
        reach(group.neighbour, hops);
        return cable;
    }

    private boolean mayImprove(int ofRank, int hops) {
        return unreached[ofRank] > 0 || farthest[ofRank] > hops;
    }

    /** Returns whether a switch with endpoints got a route. */
    private boolean climb(int s, int from, boolean isMain, int hops) {
        boolean routed = descend(s, from, hops);
        if (rank[s] == 0) {
            return routed;
        }
        if (upUnsorted[s]) {
            FtreePortGroup.sort(up[s], CLIMBS);
            upUnsorted[s] = false;
        }
        FtreePortGroup first = up[s][0];
        if (isMain) {
            offer(first, CLIMBS, hops + 1);
            first.countForCable(first.leastUsed(CLIMBS), CLIMBS);
            first.countForGroup(CLIMBS);
            upUnsorted[s] = true;
            routed |= climb(first.neighbour, s, true, hops + 1);
        }
        for (FtreePortGroup group : up[s]) {
            routed |= offer(group, CLIMBS, hops + 1) != Network.NONE && climb(group.neighbour, s, false, hops + 1);
        }
        FtreePortGroup.sort(sideways[s], CLIMBS);
        for (FtreePortGroup group : sideways[s]) {
            int cable = offer(group, CLIMBS, hops + 1);
            if (cable != Network.NONE && climb(group.neighbour, s, false, hops + 1)) {
                // OpenSM counts this for the first group that leads up, not for the one that it took.
                first.countForGroup(CLIMBS);
                group.countForCable(cable, CLIMBS);
                upUnsorted[s] = true;
                routed = true;
            }
        }
        return routed;
    }

    /** Returns whether this switch has endpoints, or a switch with endpoints got a route. */
    private boolean descend(int s, int from, int hops) {
        boolean routed = graph.endpoints[s].length > 0;
        if (down[s].length == 0 && !routed) {
            return false;
        }
        if (sideways[s].length > 0 || mayImprove(rank[s] + 1, hops + 1)) {
            if (downUnsorted[s]) {
                FtreePortGroup.sort(down[s], DESCENTS);
                downUnsorted[s] = false;
            }
            FtreePortGroup.sort(sideways[s], DESCENTS);
            routed |= descendAlong(down[s], s, from, hops);
            routed |= !isDummy && descendAlong(sideways[s], s, from, hops);
        }
        return routed;
    }

    private boolean descendAlong(FtreePortGroup[] groups, int s, int from, int hops) {
        boolean routed = false;
        for (FtreePortGroup group : groups) {
            int cable = group.neighbour == from ? Network.NONE : offer(group, DESCENTS, hops + 1);
            if (cable != Network.NONE && descend(group.neighbour, Network.NONE, hops + 1)) {
                group.countForGroup(DESCENTS);
                group.countForCable(cable, DESCENTS);
                downUnsorted[s] = true;
                routed = true;
            }
        }
        return routed;
    }
}
