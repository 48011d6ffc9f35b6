package dev.heddle.routing.opensm;

import dev.heddle.topology.Network;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The engine sssp (Hoefler, Schneider and Lumsdaine, 2009): Dijkstra's search outwards from each destination, after which
 * each link gains the weight of the routes that it was given. See {@code osm_ucast_dfsssp.c}. It costs
 * O(destinations * (ports + switches * log switches)).
 */
final class SsspRouter {
    private final SubnetGraph graph;
    private final Network network;
    private final SwitchTables tables;
    private final int[][] trunks;
    private final SwitchHeap heap;

    /** What every link weighs at first. */
    private final long baseWeight;

    /** By port: the switch that it leads to, and what its link weighs in that direction. */
    private final int[] neighbour;

    private final long[] weight;
    private long heaviest;

    /** By switch, in one search: the distance, the port that reached it, and the LIDs of the switches behind it. */
    private final long[] distance;

    private final int[] reachedBy;
    private final int[] lidsBehind;
    private final int[] nearestFirst;

    SsspRouter(SubnetGraph graph, SwitchTables tables) {
        this.graph = graph;
        this.tables = tables;
        network = graph.network;
        trunks = graph.trunks();
        heap = new SwitchHeap(network.switches() + 1);
        long lids = IntStream.of(graph.switches).map(this::lids).sum();
        baseWeight = lids * lids;
        neighbour = IntStream.range(0, network.switchPorts())
                .map(network::neighbour)
                .toArray();
        weight = new long[network.switchPorts()];
        Arrays.fill(weight, baseWeight);
        heaviest = baseWeight;
        distance = new long[network.switches()];
        reachedBy = new int[network.switches()];
        lidsBehind = new int[network.switches()];
        nearestFirst = new int[graph.switches.length];
    }

    private int lids(int s) {
        return 1 + (graph.endpoints[s].length << graph.options.lmc());
    }

    void route() {
        int[] targets = graph.mostEndpointsFirst();
        for (int target : targets) {
            int[][] outward = graph.endpoints[target].length == 0 ? trunks : outwardFrom(target);
            for (int endpoint : graph.endpoints[target]) {
                // Traffic goes to a port's first LID, but the routes to its others add weight too.
                for (int lid = 0; lid < 1 << graph.options.lmc(); lid++) {
                    search(target, true, keepsFewestHops(target) ? outward : trunks);
                    record(lid == 0 ? tables.startEndpoint(endpoint) : tables.emptyRow());
                }
            }
        }
        for (int target : tables.listsSwitches() ? targets : new int[0]) {
            search(target, false, trunks);
            record(tables.startSwitch(target));
        }
    }

    /** Whether no path gains as much weight as a further link has. Only a link that leads outwards can then lower a distance. */
    private boolean keepsFewestHops(int target) {
        return (heaviest - baseWeight) * graph.hopCounts.farthestFrom(target) < baseWeight;
    }

    private int[][] outwardFrom(int target) {
        char[] hops = graph.hopCounts.to(target);
        int[][] outward = new int[trunks.length][];
        int[] found = new int[SwitchTables.NO_PATH];
        for (int s : graph.switches) {
            int count = 0;
            for (int port : trunks[s]) {
                found[count] = port;
                count += hops[neighbour[port]] > hops[s] ? 1 : 0;
            }
            outward[s] = Arrays.copyOf(found, count);
        }
        return outward;
    }

    private void search(int target, boolean fromAdapter, int[][] ports) {
        heap.clear();
        for (int s : graph.switches) {
            heap.addFar(s);
            distance[s] = SwitchHeap.FAR;
            lidsBehind[s] = lids(s);
        }
        if (fromAdapter) {
            // The adapter's passage through the heap changes the order of the switches in it.
            heap.addFar(network.switches());
            heap.lower(network.switches(), 0);
            heap.removeLeast();
        }
        distance[target] = 0;
        heap.lower(target, 0);
        for (int i = 0; i < nearestFirst.length; i++) {
            int s = heap.removeLeast();
            nearestFirst[i] = s;
            long soFar = distance[s];
            for (int port : ports[s]) {
                int next = neighbour[port];
                if (soFar + weight[port] < distance[next]) {
                    distance[next] = soFar + weight[port];
                    reachedBy[next] = port;
                    heap.lower(next, distance[next]);
                }
            }
        }
    }

    private void record(byte[] row) {
        for (int i = nearestFirst.length - 1; i > 0; i--) {
            int s = nearestFirst[i];
            int port = reachedBy[s];
            row[s] = tables.entry(network.peer(port));
            weight[port] += lidsBehind[s];
            heaviest = Math.max(heaviest, weight[port]);
            lidsBehind[network.switchOf(port)] += lidsBehind[s];
        }
    }
}
