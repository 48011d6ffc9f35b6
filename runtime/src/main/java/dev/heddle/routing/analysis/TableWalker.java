package dev.heddle.routing.analysis;

import dev.heddle.routing.DestinationTable;
import dev.heddle.topology.Network;
import java.util.Arrays;

/** Follows the routes of a forwarding table to one destination from all switches at once, in time linear in the switches. */
final class TableWalker {
    /** In visits of a port, for making the table's rows and following them. That takes a few seconds. */
    static final long BUDGET = 3_000_000_000L;

    /** Following one entry takes about as long as so many visits. */
    private static final int VISITS_PER_ENTRY = 16;

    private final Network network;
    private final DestinationTable table;
    /** By switch: the flow that has yet to leave it, and how many of the switches that send to it have yet to. */
    private final double[] flow;

    private final int[] waitingFor;
    /** By switch, the port that it sends on; {@link Network#NONE} if no flow reaches it. */
    private final int[] exit;

    private final int[] reached;
    private int count;

    TableWalker(Network network, DestinationTable table) {
        this.network = network;
        this.table = table;
        flow = new double[network.switches()];
        waitingFor = new int[flow.length];
        exit = new int[flow.length];
        reached = new int[flow.length];
        Arrays.fill(exit, Network.NONE);
    }

    long cost(int destination) {
        return table.cost(destination) + (long) VISITS_PER_ENTRY * network.switches();
    }

    /** Adds a flow, and marks its way as far as no earlier one went. Returns false for a flow that has no route. */
    boolean enter(int switchId, int destination, double rate) {
        if (table.get(switchId, destination) == Network.NONE) {
            return false;
        }
        flow[switchId] += rate;
        for (int s = switchId; s != Network.NONE && exit[s] == Network.NONE; s = network.neighbour(exit[s])) {
            exit[s] = network.port(s, table.get(s, destination));
            reached[count++] = s;
            if (network.neighbour(exit[s]) != Network.NONE) {
                waitingFor[network.neighbour(exit[s])]++;
            }
        }
        return true;
    }

    /** The port by which a packet goes on that has left by the given one; {@link Network#NONE} at its destination. */
    int portAfter(int port) {
        return network.neighbour(port) == Network.NONE ? Network.NONE : exit[network.neighbour(port)];
    }

    /** Tells of each port that the flows so far use, with their sum there, and then forgets them. */
    void finish(TrafficMatrix.EntryConsumer portAndFlow) {
        for (int i = 0; i < count; i++) {
            for (int s = reached[i]; s != Network.NONE && waitingFor[s] == 0; ) {
                waitingFor[s] = -1;
                portAndFlow.accept(exit[s], flow[s]);
                int next = network.neighbour(exit[s]);
                if (next != Network.NONE) {
                    flow[next] += flow[s];
                    waitingFor[next]--;
                }
                s = next;
            }
        }
        for (int i = 0; i < count; i++) {
            flow[reached[i]] = 0;
            waitingFor[reached[i]] = 0;
            exit[reached[i]] = Network.NONE;
        }
        count = 0;
    }
}
