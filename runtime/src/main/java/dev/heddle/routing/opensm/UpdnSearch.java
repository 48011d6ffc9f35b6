package dev.heddle.routing.opensm;

import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The roots and the hop counts of the engine updn; see {@code osm_ucast_updn.c}. A switch remembers only the direction in
 * which the search last queued it, so the paths are not always all the shortest legal ones, nor always legal.
 */
final class UpdnSearch {
    private static final double MOST = 0.9;
    private static final double FEW = 0.05;
    private static final int FAR = Integer.MAX_VALUE - 1;

    private final Network network;

    /** By switch, the cables that the search may follow: all while it climbs, and then only those that lead down. */
    private final Cable[][] all;

    private final Cable[][] downward;

    /** The hops to the target through each port, and the least of each switch. */
    private final int[] viaPort;

    private final int[] least;
    private final boolean[] descends;
    private final boolean[] queued;
    private final int[] queue;

    private record Cable(int farSwitch, int farPort, boolean leadsDown) {}

    UpdnSearch(SubnetGraph graph) {
        network = graph.network;
        Set<Integer> roots = roots(graph).boxed().collect(Collectors.toSet());
        int[] rank = SwitchTiers.from(network, roots::contains);
        all = new Cable[network.switches()][];
        downward = new Cable[network.switches()][];
        for (int s : graph.switches) {
            // A cable from a switch to itself counts too, since it can turn the switch's direction.
            all[s] = network.linkedPorts(s)
                    .filter(network::joinsSwitches)
                    .mapToObj(port -> new Cable(
                            network.neighbour(port),
                            network.peer(port),
                            leadsDown(s, network.neighbour(port), rank, graph.options.guid())))
                    .toArray(Cable[]::new);
            downward[s] = Stream.of(all[s]).filter(Cable::leadsDown).toArray(Cable[]::new);
        }
        viaPort = new int[network.switchPorts()];
        least = new int[network.switches()];
        descends = new boolean[network.switches()];
        queued = new boolean[network.switches()];
        queue = new int[2 * Integer.highestOneBit(graph.switches.length)];
    }

    private static boolean leadsDown(int from, int to, int[] rank, IntToLongFunction guid) {
        return rank[from] == rank[to]
                ? rank[from] > 0 && Long.compareUnsigned(guid.applyAsLong(from), guid.applyAsLong(to)) <= 0
                : rank[from] < rank[to];
    }

    static Optional<FabricRefusal> refusal(SubnetGraph graph) {
        if (roots(graph).findAny().isPresent()) {
            return Optional.empty();
        }
        return Optional.of(
                graph.options.roots().isPresent()
                        ? new FabricRefusal(
                                "`root_guid_file` names none of its switches",
                                "list the spines' GUIDs there",
                                "name the spines with `roots`")
                        : new FabricRefusal(
                                "it finds no root, which is a switch with nearly all hosts at one distance",
                                "name the roots with `root_guid_file`",
                                "name the top switches with `roots`"));
    }

    private static IntStream roots(SubnetGraph graph) {
        int endpoints = graph.endpointCount();
        return IntStream.of(graph.switches)
                .filter(graph.options
                        .roots()
                        .<IntPredicate>map(named -> named::contains)
                        .orElse(s -> looksLikeRoot(s, graph, endpoints)));
    }

    /** A root has over 90% of the endpoints at one distance, and at most 5% at each other. */
    private static boolean looksLikeRoot(int root, SubnetGraph graph, int endpoints) {
        char[] hops = graph.hopCounts.to(root);
        int[] atDistance = new int[graph.hopCounts.farthestFrom(root) + 1];
        for (int s : graph.switches) {
            atDistance[hops[s]] += graph.endpoints[s].length;
        }
        return IntStream.of(atDistance).anyMatch(count -> count > endpoints * MOST)
                && IntStream.of(atDistance)
                                .filter(count -> count > endpoints * FEW)
                                .count()
                        == 1;
    }

    /** Which ports have the fewest hops to a switch. The answer holds until the next search. */
    IntPredicate towards(int target) {
        Arrays.fill(viaPort, FAR);
        Arrays.fill(least, FAR);
        least[target] = 0;
        descends[target] = false;
        queue[0] = target;
        int mask = queue.length - 1;
        for (int head = 0, tail = 1; head < tail; head++) {
            int s = queue[head & mask];
            queued[s] = false;
            int hops = least[s] + 1;
            for (Cable cable : descends[s] ? downward[s] : all[s]) {
                if (hops < viaPort[cable.farPort()]) {
                    int next = cable.farSwitch();
                    viaPort[cable.farPort()] = hops;
                    least[next] = Math.min(least[next], hops);
                    if (!queued[next]) {
                        queued[next] = true;
                        descends[next] = cable.leadsDown();
                        queue[tail++ & mask] = next;
                    }
                }
            }
        }
        return port -> viaPort[port] != FAR && viaPort[port] == least[network.switchOf(port)];
    }
}
