package dev.heddle.routing;

import dev.heddle.topology.Network;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * Spreads destinations over equally good ports: each takes the port that carries the fewest endpoint pairs so far. So the rows are
 * made in the order of the destinations' switches. All of them cost O(endpoints * ports).
 */
public final class BalancedRoutes implements DestinationTableRouting.RowBuilder {
    public static final IntBinaryOperator NO_PREFERENCE = (switchId, destination) -> Network.NONE;

    private final Network network;
    private final IntFunction<CostsToSwitch> costsTo;
    private final int searchVisits;
    private final IntBinaryOperator preferredPort;
    private final int[] attached;
    private final long[] pairs;
    private int nextTarget;

    /** Finding the costs to one switch takes as long as visiting each port so many times. */
    public BalancedRoutes(Network network, IntFunction<CostsToSwitch> costsTo, int searchVisits) {
        this(network, costsTo, searchVisits, NO_PREFERENCE);
    }

    /** A switch takes the local port that it prefers for a destination, if there is one and that is as good as any. */
    public BalancedRoutes(
            Network network, IntFunction<CostsToSwitch> costsTo, int searchVisits, IntBinaryOperator preferredPort) {
        this.preferredPort = preferredPort;
        this.network = network;
        this.costsTo = costsTo;
        this.searchVisits = searchVisits;
        attached = network.hostsPerSwitch();
        pairs = new long[network.switchPorts()];
    }

    @Override
    public long cost(int destination) {
        return (long) network.switchPorts() * (1 + searchVisits / attached[network.switchOfEndpoint(destination)]);
    }

    @Override
    public void buildUpTo(int destination, ObjIntConsumer<short[]> rows) {
        for (; nextTarget <= network.switchOfEndpoint(destination); nextTarget++) {
            if (attached[nextTarget] > 0) {
                build(nextTarget, rows);
            }
        }
    }

    private void build(int target, ObjIntConsumer<short[]> rows) {
        CostsToSwitch costs = costsTo.apply(target);
        int[] order = costs.farthestFirst(network.switches());
        // The ports that order[i] may take are allowed[first[i]] to allowed[first[i + 1] - 1].
        int[] first = new int[order.length];
        int[] allowed = new int[network.switchPorts()];
        for (int i = 0; i < order.length - 1; i++) {
            first[i + 1] = first[i];
            for (int port = network.port(order[i], 0); port < network.port(order[i] + 1, 0); port++) {
                if (network.neighbour(port) != Network.NONE && costs.allowed().test(port)) {
                    allowed[first[i + 1]++] = port;
                }
            }
        }
        for (int endpoint : network.endpointsOn(target)) {
            short[] row = new short[network.switches()];
            row[target] = (short) network.exitPort(endpoint);
            int[] senders = attached.clone();
            for (int i = 0; i < order.length - 1; i++) {
                int preferred = preferredPort.applyAsInt(order[i], endpoint);
                int found = preferred == Network.NONE
                        ? -1
                        : Arrays.binarySearch(allowed, first[i], first[i + 1], network.port(order[i], preferred));
                int best = found >= 0 ? allowed[found] : leastUsed(allowed, first[i], first[i + 1]);
                row[order[i]] = (short) (best - network.port(order[i], 0));
                pairs[best] += senders[order[i]];
                senders[network.neighbour(best)] += senders[order[i]];
            }
            rows.accept(row, endpoint);
        }
    }

    private int leastUsed(int[] ports, int from, int to) {
        int best = ports[from];
        long fewest = pairs[best];
        for (int i = from + 1; i < to; i++) {
            if (pairs[ports[i]] < fewest) {
                best = ports[i];
                fewest = pairs[best];
            }
        }
        return best;
    }
}
