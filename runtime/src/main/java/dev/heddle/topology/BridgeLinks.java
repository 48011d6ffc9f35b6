package dev.heddle.topology;

import java.util.BitSet;
import java.util.stream.IntStream;

/** The links between switches whose loss parts the network, and the switches whose loss does. */
public final class BridgeLinks {
    private BridgeLinks() {}

    /**
     * One port of each, by Tarjan's rule: a link of a depth-first tree is a bridge if no other link leaves the subtree
     * below it. Costs O(ports).
     */
    public static BitSet of(Network network) {
        BitSet bridges = new BitSet();
        search(network, bridges, new int[network.switches()]);
        return bridges;
    }

    /** Those without which the other switches of their part are in several. Costs O(ports). */
    public static IntStream cutSwitches(Network network) {
        int[] pieces = new int[network.switches()];
        search(network, new BitSet(), pieces);
        return IntStream.range(0, pieces.length).filter(s -> pieces[s] > 1);
    }

    /** Also counts, for each switch, the pieces into which its part would fall without it. */
    private static void search(Network network, BitSet bridges, int[] pieces) {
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
                        pieces[s]++;
                        pieces[parent] += lowest[s] >= order[parent] ? 1 : 0;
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
    }
}
