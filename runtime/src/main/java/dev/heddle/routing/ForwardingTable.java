package dev.heddle.routing;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One local port for each switch and destination host, from outside Heddle, so that nothing is known of it in advance. */
public final class ForwardingTable implements Routing, DestinationTable {
    /** Equivalent links are badly unbalanced when one carries this many destinations more than twice another's. */
    private static final int TOLERATED_EXCESS = 4;

    private final Network network;
    private final ChannelRange anyChannel;
    private final short[] ports;

    /** Starts without any route. */
    public ForwardingTable(RoutingContext context, ProblemSite site) {
        network = context.network();
        anyChannel = context.allChannels();
        context.requireTable(network.hosts(), "hosts", site);
        ports = new short[network.switches() * network.hosts()];
        Arrays.fill(ports, (short) Network.NONE);
    }

    public void set(int switchId, int destination, int localPort) {
        ports[switchId * network.hosts() + destination] =
                (short) Math.max(Network.NONE, Math.min(localPort, Short.MAX_VALUE));
    }

    @Override
    public int get(int switchId, int destination) {
        return ports[switchId * network.hosts() + destination];
    }

    @Override
    public void route(Hop hop) {
        hop.offer(get(hop.switchId(), hop.destination()), anyChannel);
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return false;
    }

    /** Follows the route between every two connected hosts, in O(switches * hosts). Rejects the first that fails. */
    public Routing checked(ProblemSite site) {
        ConnectedComponents components = new ConnectedComponents(network);
        int[] attached = network.hostsPerSwitch();
        int[] destinationsOfPort = new int[network.switchPorts()];
        for (int host = 0; host < network.hosts(); host++) {
            int target = network.switchOfHost(host);
            int[] reachedFrom = new int[network.switches()];
            Arrays.fill(reachedFrom, Network.NONE);
            for (int s = 0; s < network.switches() && target != Network.NONE; s++) {
                if (attached[s] > 0 && components.ofSwitch(s) == components.ofSwitch(target)) {
                    follow(s, host, reachedFrom, destinationsOfPort, site);
                }
            }
        }
        checkBalance(destinationsOfPort, attached, site);
        return this;
    }

    /** Stops at a switch on an earlier route, which is known to deliver. */
    private void follow(int source, int host, int[] reachedFrom, int[] destinationsOfPort, ProblemSite site) {
        int s = source;
        while (s != Network.NONE && reachedFrom[s] == Network.NONE) {
            reachedFrom[s] = source;
            int port = exit(s, host, site);
            destinationsOfPort[port]++;
            s = network.neighbour(port);
            if (s != Network.NONE && reachedFrom[s] == source) {
                throw site.reject(
                        Rule.FORWARDING_LOOP,
                        "packets for %s go round in a loop: %s"
                                .formatted(network.hostNames().name(host), loop(s, host)),
                        "");
            }
        }
    }

    private int exit(int s, int host, ProblemSite site) {
        int local = get(s, host);
        int peer = local == Network.NONE || local >= network.radix(s)
                ? Network.NONE
                : network.peer(network.port(s, local));
        if (peer == Network.NONE || (network.isHost(peer) && peer != network.hostPort(host))) {
            String destination = network.hostNames().name(host);
            throw site.reject(
                    Rule.MISSING_ROUTE,
                    local == Network.NONE
                            ? "%s has no route to %s".formatted(network.name(s), destination)
                            : "%s sends packets for %s out of port %d, which %s"
                                    .formatted(
                                            network.name(s),
                                            destination,
                                            local + 1,
                                            peer == Network.NONE
                                                    ? "has no link"
                                                    : "leads to " + network.nodeName(peer)),
                    "");
        }
        return network.port(s, local);
    }

    private String loop(int start, int host) {
        StringJoiner steps = new StringJoiner(" -> ");
        int s = start;
        do {
            int port = network.port(s, get(s, host));
            steps.add(network.portName(port));
            s = network.neighbour(port);
        } while (s != start);
        return steps.add(network.name(start)).toString();
    }

    /** Links are equivalent if they lead to one switch, or to switches without hosts that have the same neighbours. */
    private void checkBalance(int[] destinations, int[] attached, ProblemSite site) {
        List<Set<Integer>> roles = IntStream.range(0, network.switches())
                .mapToObj(s -> attached[s] > 0
                        ? Set.of(~s)
                        : trunks(s).map(network::neighbour).collect(Collectors.toSet()))
                .toList();
        IntStream.range(0, network.switches())
                .boxed()
                .flatMap(s -> trunks(s)
                        .sorted(Comparator.comparingInt(port -> destinations[port]))
                        .collect(Collectors.groupingBy(
                                port -> roles.get(network.neighbour(port)), LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream())
                .map(alike -> List.of(alike.get(alike.size() - 1), alike.get(0)))
                .filter(ends -> destinations[ends.get(0)] > 2 * destinations[ends.get(1)] + TOLERATED_EXCESS)
                .findFirst()
                .ifPresent(ends -> site.report(
                        Rule.UNBALANCED_ROUTES,
                        "%s carries the routes to %d hosts, and the equivalent %s those to %d"
                                .formatted(
                                        network.linkName(ends.get(0)),
                                        destinations[ends.get(0)],
                                        network.linkName(ends.get(1)),
                                        destinations[ends.get(1)]),
                        ""));
    }

    private Stream<Integer> trunks(int s) {
        return network.linkedPorts(s)
                .filter(port -> network.joinsSwitches(port) && network.neighbour(port) != s)
                .boxed();
    }
}
