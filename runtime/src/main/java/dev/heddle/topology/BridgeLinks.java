package dev.heddle.topology;

import java.util.BitSet;
import java.util.stream.IntStream;

/** The links between switches whose loss parts the network. */
public final class BridgeLinks {
    private BridgeLinks() {}

    /**
     * One port of each, by Tarjan's rule: a link of a depth-first tree is a bridge if no other link leaves the subtree
     * below it. Costs O(ports).
     */
    public static BitSet of(Network network) {
        BitSet bridges = new BitSet();
        int[] order = new int[network.switches()];
        int[] lowest = new int[order.length];
        int[] entry = new int[order.length];
        int[] nextPort =
                IntStream.range(0, order.length).map(s -> network.port(s, 0)).toArray();
        int visited = 0;
        for (int root = 0; root < order.length; root++) {
            int s = order[root] == 0 ? root : Network.NONE;
            entry[root] = order[root] == 0 ? Network.NONE : entry[root];
            while (s != Network.NONE) {
                if (order[s] == 0) {
                    order[s] = ++visited;
                    lowest[s] = visited;
                }
                int port = nextPort[s]++;
                if (port == network.port(s + 1, 0)) {
                    int parent = entry[s] == Network.NONE ? Network.NONE : network.neighbour(entry[s]);
                    if (parent != Network.NONE) {
                        bridges.set(Math.min(entry[s], network.peer(entry[s])), lowest[s] == order[s]);
                        lowest[parent] = Math.min(lowest[parent], lowest[s]);
                    }
                    s = parent;
                } else if (network.joinsSwitches(port) && order[network.neighbour(port)] == 0) {
                    s = network.neighbour(port);
                    entry[s] = network.peer(port);
                } else if (network.joinsSwitches(port) && port != entry[s]) {
                    lowest[s] = Math.min(lowest[s], order[network.neighbour(port)]);
                }
            }
        }
        return bridges;
    }
}
