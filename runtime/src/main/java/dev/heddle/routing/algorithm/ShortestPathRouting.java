package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.BalancedRoutes;
import dev.heddle.routing.CostsToSwitch;
import dev.heddle.routing.DestinationTableRouting;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.value.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Paths of least summed link latency. */
final class ShortestPathRouting implements DestinationTableRouting.RowBuilder {
    private static final Parameter<Boolean> SPREAD = Parameter.of(
            "spread",
            ValueTypes.FLAG,
            new Value.Flag(true),
            "Spreads destinations over equally short paths. If false, ties go to the lowest switch, as in BookSim's anynet.");

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "shortest_path",
            "One fixed path of least latency per destination, on any channel. On a fabric with cycles this can deadlock.",
            arguments -> (context, site) -> new DestinationTableRouting(
                    context,
                    false,
                    network -> new ShortestPathRouting(network, context.latency()).table(arguments.get(SPREAD)),
                    site),
            SPREAD);

    /** One of Dijkstra's searches takes about as long as visiting each port this often. */
    private static final int SEARCH_VISITS = 40;

    private final Network network;
    private final LinkLatency latency;
    private final int firstDestination;

    private record Reached(long cost, int switchId) {}

    private ShortestPathRouting(Network network, LinkLatency latency) {
        this.network = network;
        this.latency = latency;
        firstDestination = IntStream.of(network.endpointsBySwitch()).findFirst().orElse(Network.NONE);
    }

    private DestinationTableRouting.RowBuilder table(boolean spread) {
        return spread ? new BalancedRoutes(network, this::descent, SEARCH_VISITS) : this;
    }

    private CostsToSwitch descent(int target) {
        long[] cost = search(target, port -> latency.of(network, network.peer(port)), port -> {});
        return new CostsToSwitch(
                s -> cost[s],
                port -> cost[network.switchOf(port)] == cost[network.neighbour(port)] + latency.of(network, port));
    }

    /** Without spreading, all rows are made at once, for whichever destination comes first. */
    @Override
    public long cost(int destination) {
        return destination == firstDestination ? (long) SEARCH_VISITS * network.switches() * network.switchPorts() : 0;
    }

    /** Each switch searches outwards, and keeps the first best path that it finds. */
    @Override
    public void buildUpTo(int destination, ObjIntConsumer<short[]> rows) {
        int[] hosts = network.endpointsBySwitch();
        short[][] table = new short[hosts.length][network.switches()];
        for (int s = 0; s < network.switches(); s++) {
            int source = s;
            int[] firstStep = new int[network.switches()];
            search(
                    source,
                    port -> latency.of(network, port),
                    port -> firstStep[network.neighbour(port)] = network.switchOf(port) == source
                            ? network.localPort(port)
                            : firstStep[network.switchOf(port)]);
            for (int i = 0; i < hosts.length; i++) {
                int target = network.switchOfEndpoint(hosts[i]);
                table[i][source] = (short) (target == source ? network.exitPort(hosts[i]) : firstStep[target]);
            }
        }
        IntStream.range(0, hosts.length).forEach(i -> rows.accept(table[i], hosts[i]));
    }

    /** Dijkstra's search, ties going to the lower switch. Tells of each port that improves its neighbour's cost. */
    private long[] search(int origin, IntUnaryOperator length, IntConsumer improved) {
        long[] cost = new long[network.switches()];
        Arrays.fill(cost, CostsToSwitch.UNREACHABLE);
        cost[origin] = 0;
        Queue<Reached> open =
                new PriorityQueue<>(Comparator.comparingLong(Reached::cost).thenComparingInt(Reached::switchId));
        for (Reached next = new Reached(0, origin); next != null; next = open.poll()) {
            int s = next.switchId();
            for (int port = network.port(s, 0); next.cost() == cost[s] && port < network.port(s + 1, 0); port++) {
                int neighbour = network.neighbour(port);
                if (neighbour != Network.NONE && cost[s] + length.applyAsInt(port) < cost[neighbour]) {
                    cost[neighbour] = cost[s] + length.applyAsInt(port);
                    open.add(new Reached(cost[neighbour], neighbour));
                    improved.accept(port);
                }
            }
        }
        return cost;
    }
}
