package dev.heddle.routing.opensm;

import dev.heddle.routing.HopCounts;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One connected part of a network, which is all that one subnet manager sees. Switches and ports keep their numbers. */
public final class SubnetGraph {
    final Network network;
    final ManagerOptions options;
    final HopCounts hopCounts;

    /** In the order of OpenSM's table of GUIDs, which settles most ties. */
    final int[] switches;

    /** By switch of the network, its endpoints in the order of the ports. */
    final int[][] endpoints;

    private SubnetGraph(
            Network network, ManagerOptions options, HopCounts hopCounts, int[] switches, int[][] endpoints) {
        this.network = network;
        this.options = options;
        this.hopCounts = hopCounts;
        this.switches = switches;
        this.endpoints = endpoints;
    }

    /** The part with the most endpoints comes first. */
    public static List<SubnetGraph> partsOf(Network network, ManagerOptions options) {
        ConnectedComponents components = new ConnectedComponents(network);
        HopCounts hopCounts = new HopCounts(network);
        int[][] endpoints = IntStream.range(0, network.switches())
                .mapToObj(network::endpointsOn)
                .toArray(int[][]::new);
        // OpenSM sorts GUIDs in network byte order, which a little-endian machine reads backwards.
        long[] keys = IntStream.range(0, network.switches())
                .mapToLong(s -> Long.reverseBytes(options.guid().applyAsLong(s)))
                .toArray();
        return IntStream.range(0, network.switches())
                .boxed()
                .sorted((a, b) -> Long.compareUnsigned(keys[a], keys[b]))
                .collect(Collectors.groupingBy(components::ofSwitch, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(part -> new SubnetGraph(
                        network,
                        options,
                        hopCounts,
                        part.stream().mapToInt(Integer::intValue).toArray(),
                        endpoints))
                .sorted(Comparator.comparingInt(part -> -part.endpointCount()))
                .toList();
    }

    int endpointCount() {
        return IntStream.of(switches).map(s -> endpoints[s].length).sum();
    }

    /** The order in which minhop, updn and sssp take their destinations. */
    int[] mostEndpointsFirst() {
        return IntStream.of(switches)
                .boxed()
                .sorted(Comparator.comparingInt(s -> -endpoints[s].length))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Those of the roots file that are in this part. */
    Set<Integer> namedRoots() {
        Set<Integer> named = options.roots().orElse(Set.of());
        return IntStream.of(switches).boxed().filter(named::contains).collect(Collectors.toSet());
    }

    /** By switch of the network, its ports that lead to other switches of this part, by rising number. */
    int[][] trunks() {
        int[][] trunks = new int[network.switches()][];
        for (int s : switches) {
            trunks[s] = network.linkedPorts(s)
                    .filter(port -> network.joinsSwitches(port) && network.neighbour(port) != s)
                    .toArray();
        }
        return trunks;
    }
}
