package dev.heddle.routing.analysis;

import dev.heddle.routing.Routing;
import dev.heddle.routing.opensm.OpenSmRouting;
import dev.heddle.routing.opensm.SwitchTables;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A routing as real switches hold it: one port for each destination, be that an endpoint or a switch. */
public final class RoutingAsTables {
    private final Network network;
    private final RouteExplorer explorer;
    private final ProblemSite site;
    /** By destination node and switch: the port from 1, 0 for the switch itself, or none. */
    private final short[][] ports;

    /** Rejects a routing that no such tables describe. */
    public RoutingAsTables(Network network, Routing routing, ProblemSite site) {
        this.network = network;
        this.explorer = new RouteExplorer(routing);
        this.site = site;
        if (routing.classes() > 1) {
            throw cannot("this routing changes lanes against deadlock, which forwarding tables cannot");
        }
        ports = new short[network.nodes()][];
        if (routing instanceof OpenSmRouting managed) {
            copy(managed.wholeTables());
        } else {
            followRoutes();
        }
    }

    private void copy(SwitchTables tables) {
        int switches = network.switches();
        for (int node = 0; node < ports.length; node++) {
            ports[node] = new short[switches];
            for (int s = 0; s < switches; s++) {
                int port = node < switches ? tables.toSwitch(s, node) : tables.toEndpoint(s, node - switches);
                ports[node][s] = (short) (port == SwitchTables.NO_PATH ? Network.NONE : port);
            }
        }
    }

    private void followRoutes() {
        int[] attached = network.hostsPerSwitch();
        for (int target = 0; target < network.switches(); target++) {
            short[] shortest = shortestTo(target);
            ports[target] = shortest;
            for (int endpoint : network.endpointsOn(target)) {
                ports[network.switches() + endpoint] = routesTo(endpoint, shortest, attached);
            }
            if (attached[target] > 0) {
                ports[target] = ports[network.switches() + network.endpointsOn(target)[0]].clone();
                ports[target][target] = 0;
            }
        }
    }

    public int port(int switchId, int destinationNode) {
        return ports[destinationNode] == null ? Network.NONE : ports[destinationNode][switchId];
    }

    private short[] shortestTo(int target) {
        short[] row = new short[network.switches()];
        Arrays.fill(row, (short) Network.NONE);
        row[target] = 0;
        for (Deque<Integer> open = new ArrayDeque<>(List.of(target)); !open.isEmpty(); ) {
            network.linkedPorts(open.remove()).filter(network::joinsSwitches).forEach(port -> {
                if (row[network.neighbour(port)] == Network.NONE) {
                    row[network.neighbour(port)] = (short) (network.localPort(network.peer(port)) + 1);
                    open.add(network.neighbour(port));
                }
            });
        }
        return row;
    }

    /** A switch on no route between endpoints keeps its shortest way, which leads onto a route and so makes no loop. */
    private short[] routesTo(int endpoint, short[] shortest, int[] attached) {
        short[] row = shortest.clone();
        BitSet routed = new BitSet();
        Set<RouteExplorer.Position> seen = new HashSet<>();
        Deque<RouteExplorer.Position> open = IntStream.range(0, row.length)
                .filter(s -> attached[s] > 0 && shortest[s] != Network.NONE)
                .mapToObj(RouteExplorer.Position::entering)
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!open.isEmpty()) {
            RouteExplorer.Position at = open.remove();
            int s = at.switchId();
            for (RouteExplorer.Choice choice : explorer.choices(at, endpoint)) {
                if (routed.get(s) && row[s] != choice.port() + 1) {
                    throw cannot("this routing has several ways from %s to %s, and a forwarding table holds one"
                            .formatted(network.name(s), network.endpointNames().name(endpoint)));
                }
                routed.set(s);
                row[s] = (short) (choice.port() + 1);
                RouteExplorer.Position next = explorer.after(network, network.port(s, choice.port()), choice, 0);
                if (next.switchId() != Network.NONE && seen.add(next)) {
                    open.add(next);
                }
            }
        }
        return row;
    }

    private RejectedException cannot(String message) {
        return site.reject(Rule.CANNOT_EXPORT, message, "write `routing = up_down`");
    }
}
