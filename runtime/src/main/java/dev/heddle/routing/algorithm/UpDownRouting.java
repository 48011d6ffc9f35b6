package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.routing.BalancedRoutes;
import dev.heddle.routing.CostsToSwitch;
import dev.heddle.routing.DestinationTableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.topology.generator.LeafSpine;
import dev.heddle.value.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Up/down routing (Schroeder and others, Autonet, 1991). Switches are ordered by a breadth-first search from the roots,
 * and no path goes up that order after going down, so no cycle closes. A table cannot tell how a packet arrived, so a
 * switch that can reach the destination downwards always goes down.
 */
final class UpDownRouting {
    private static final Parameter<Value> ROOTS = Parameter.optional(
            "roots",
            NodeNames.NODES,
            "The topmost switches. If left out, the switch with the most hosts, which keeps every minimal path of a fat tree.");

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.<RoutingAlgorithm>of(
                    "up_down",
                    "Up*/down*: free of deadlock on any topology with one channel. Destinations are spread over equally short legal paths; on a `leaf_spine`, by their number, as D-mod-k does.",
                    arguments -> (context, site) -> fit(context, arguments.find(ROOTS), site),
                    ROOTS)
            .withVariadicFirst();

    /** Two sweeps over the ports, and sorting the switches. */
    private static final int SEARCH_VISITS = 12;

    private final Network network;
    private final int[] topDown;
    private final int[] position;
    private int ordered;

    UpDownRouting(Network network, int[] roots) {
        this.network = network;
        topDown = new int[network.switches()];
        position = new int[network.switches()];
        Arrays.fill(position, Network.NONE);
        orderFrom(roots);
        int[] attached = network.hostsPerSwitch();
        IntStream.range(0, network.switches())
                .boxed()
                .sorted(Comparator.comparingInt(s -> -attached[s]))
                .filter(s -> position[s] == Network.NONE)
                .forEachOrdered(s -> orderFrom(new int[] {s}));
    }

    static Routing fit(RoutingContext context, Optional<Value> roots, ProblemSite site) {
        Network network = context.network();
        int[] given = roots.map(nodes -> network.switchNames().select(nodes, ROOTS.in(site)))
                .orElse(new int[0]);
        // Several roots may lose their common ancestors in a fault, so after one only the first is kept.
        int[] first = Arrays.copyOf(given, Math.min(1, given.length));
        IntBinaryOperator preferredPort = context.topology() instanceof LeafSpine cluster
                ? new LeafSpineRouting(cluster, context, false)::portByDestination
                : BalancedRoutes.NO_PREFERENCE;
        Routing routing = new DestinationTableRouting(
                context,
                true,
                remains -> new BalancedRoutes(
                        remains,
                        new UpDownRouting(remains, remains == network ? given : first)::descent,
                        SEARCH_VISITS,
                        preferredPort),
                site);
        if (given.length > 1) {
            new UpDownRouting(network, given).checkRoutes(site);
        }
        return routing;
    }

    private void orderFrom(int[] roots) {
        int next = ordered;
        IntStream.of(roots).forEach(this::append);
        for (; next < ordered; next++) {
            for (int port = network.port(topDown[next], 0); port < network.port(topDown[next] + 1, 0); port++) {
                int neighbour = network.neighbour(port);
                if (neighbour != Network.NONE && position[neighbour] == Network.NONE) {
                    append(neighbour);
                }
            }
        }
    }

    private void append(int switchId) {
        position[switchId] = ordered;
        topDown[ordered++] = switchId;
    }

    private boolean leadsDown(int port) {
        return position[network.neighbour(port)] > position[network.switchOf(port)];
    }

    /** Links are acyclic in either sense, so one sweep up and one down find all costs in O(ports). */
    CostsToSwitch descent(int target) {
        long[] cost = new long[network.switches()];
        Arrays.fill(cost, CostsToSwitch.UNREACHABLE);
        cost[target] = 0;
        boolean[] above = new boolean[network.switches()];
        above[target] = true;
        for (int i = position[target] - 1; i >= 0; i--) {
            relax(topDown[i], true, cost);
            above[topDown[i]] = cost[topDown[i]] != CostsToSwitch.UNREACHABLE;
        }
        for (int s : topDown) {
            if (!above[s]) {
                relax(s, false, cost);
            }
        }
        return new CostsToSwitch(s -> cost[s], port -> {
            int s = network.switchOf(port);
            int next = network.neighbour(port);
            return cost[next] == cost[s] - 1 && (above[s] ? leadsDown(port) && above[next] : !leadsDown(port));
        });
    }

    private void relax(int s, boolean downwards, long[] cost) {
        for (int port = network.port(s, 0); port < network.port(s + 1, 0); port++) {
            int next = network.neighbour(port);
            if (next != Network.NONE && leadsDown(port) == downwards && cost[next] != CostsToSwitch.UNREACHABLE) {
                cost[s] = Math.min(cost[s], cost[next] + 1);
            }
        }
    }

    /** Several roots can leave two switches without a common ancestor. */
    private void checkRoutes(ProblemSite site) {
        ConnectedComponents components = new ConnectedComponents(network);
        int[] attached = network.hostsPerSwitch();
        int[] edge = IntStream.range(0, network.switches())
                .filter(s -> attached[s] > 0)
                .toArray();
        for (int target : edge) {
            IntToLongFunction cost = descent(target).cost();
            for (int source : edge) {
                if (cost.applyAsLong(source) == CostsToSwitch.UNREACHABLE
                        && components.ofSwitch(source) == components.ofSwitch(target)) {
                    NodeNames names = network.switchNames();
                    throw ROOTS.in(site)
                            .reject(
                                    Rule.MISSING_ROUTE,
                                    "with these roots no path goes up and then down from %s to %s"
                                            .formatted(names.name(source), names.name(target)),
                                    "give one root, or none");
                }
            }
        }
    }
}
