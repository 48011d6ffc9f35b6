package dev.heddle.routing;

import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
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
    private final BitSet unlisted = new BitSet();

    /** Starts without any route. */
    public ForwardingTable(RoutingContext context, ProblemSite site) {
        network = context.network();
        anyChannel = context.allChannels();
        context.requireTable(network.endpoints(), "hosts", site);
        ports = new short[network.switches() * network.endpoints()];
        Arrays.fill(ports, (short) Network.NONE);
    }

    public void set(int switchId, int destination, int localPort) {
        ports[switchId * network.endpoints() + destination] =
                (short) Math.max(Network.NONE, Math.min(localPort, Short.MAX_VALUE));
    }

    @Override
    public int get(int switchId, int destination) {
        return ports[switchId * network.endpoints() + destination];
    }

    @Override
    public void route(Hop hop) {
        hop.offer(get(hop.switchId(), hop.destination()), anyChannel);
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return false;
    }

    /** Whether any switch has a port for the host. */
    public boolean hasRouteTo(int host) {
        return IntStream.range(0, network.switches()).anyMatch(s -> get(s, host) != Network.NONE);
    }

    /** Follows the route between every two connected hosts, in O(switches * hosts). Rejects tables in which any fails. */
    public Routing checked(ProblemSite site) {
        ConnectedComponents components = new ConnectedComponents(network);
        int[] attached = network.hostsPerSwitch();
        int[] destinationsOfPort = new int[network.switchPorts()];
        Map<Rule, Failures> failures = new EnumMap<>(Rule.class);
        for (int host = 0; host < network.endpoints(); host++) {
            int target = network.switchOfEndpoint(host);
            int[] reachedFrom = new int[network.switches()];
            Arrays.fill(reachedFrom, Network.NONE);
            for (int s = 0; s < network.switches() && target != Network.NONE; s++) {
                if (attached[s] > 0 && components.ofSwitch(s) == components.ofSwitch(target)) {
                    follow(s, host, reachedFrom, destinationsOfPort, failures);
                }
            }
        }
        if (!failures.isEmpty()) {
            failures.forEach((rule, found) -> site.report(rule, found.first(), extent(found)));
            throw new RejectedException();
        }
        checkBalance(destinationsOfPort, attached, site);
        return this;
    }

    /** The entries that break one rule: what is wrong with the first, and the switches and hosts of all. */
    private record Failures(String first, BitSet switches, BitSet hosts) {
        Failures(String first) {
            this(first, new BitSet(), new BitSet());
        }

        void add(int switchId, int host) {
            switches.set(switchId);
            hosts.set(host);
        }
    }

    /** A switch without any route comes first, since that explains its failures. */
    private String extent(Failures found) {
        List<String> empty = found.switches().stream()
                .filter(s -> IntStream.range(0, network.endpoints()).allMatch(host -> get(s, host) == Network.NONE))
                .mapToObj(network::name)
                .toList();
        List<String> parts = new ArrayList<>();
        if (!empty.isEmpty()) {
            parts.add("there is no table for " + NameList.of(empty));
        }
        int hosts = found.hosts().cardinality();
        if (hosts > 1 || found.switches().cardinality() > 1) {
            parts.add("routes fail at %s, for %s"
                    .formatted(
                            NameList.of(found.switches().stream()
                                    .mapToObj(network::name)
                                    .toList()),
                            hosts == network.endpoints()
                                    ? "every host"
                                    : NameList.of(found.hosts().stream()
                                            .mapToObj(network.endpointNames()::name)
                                            .toList())));
        }
        return String.join("; ", parts);
    }

    /** Stops at a switch on an earlier route, whose fate is known. */
    private void follow(
            int source, int host, int[] reachedFrom, int[] destinationsOfPort, Map<Rule, Failures> failures) {
        int s = source;
        while (s != Network.NONE && reachedFrom[s] == Network.NONE) {
            int at = s;
            reachedFrom[at] = source;
            int peer = peer(at, host);
            if (peer == Network.NONE || (network.isEndpoint(peer) && peer != network.endpointPort(host))) {
                failures.computeIfAbsent(Rule.MISSING_ROUTE, rule -> new Failures(deadEnd(at, host)))
                        .add(at, host);
                return;
            }
            int port = network.port(at, get(at, host));
            destinationsOfPort[port]++;
            int next = network.neighbour(port);
            if (next != Network.NONE && reachedFrom[next] == source) {
                failures.computeIfAbsent(Rule.FORWARDING_LOOP, rule -> new Failures(loop(next, host)))
                        .add(next, host);
            }
            s = next;
        }
    }

    /** The port at the other end of the link that a switch takes towards a host, if there is one. */
    private int peer(int s, int host) {
        int local = get(s, host);
        return local == Network.NONE || local >= network.radix(s) ? Network.NONE : network.peer(network.port(s, local));
    }

    private String deadEnd(int s, int host) {
        String destination = network.endpointNames().name(host);
        int peer = peer(s, host);
        return get(s, host) == Network.NONE
                ? "%s has no route to %s".formatted(network.name(s), destination)
                : "%s sends packets for %s out of port %d, which %s"
                        .formatted(
                                network.name(s),
                                destination,
                                get(s, host) + 1,
                                peer == Network.NONE ? "has no link" : "leads to " + network.nodeName(peer));
    }

    private String loop(int start, int host) {
        StringJoiner steps = new StringJoiner(" -> ");
        int s = start;
        do {
            int port = network.port(s, get(s, host));
            steps.add(network.portName(port));
            s = network.neighbour(port);
        } while (s != start);
        return "packets for %s go round in a loop: %s"
                .formatted(network.endpointNames().name(host), steps.add(network.name(start)));
    }

    /** Links are equivalent if they lead to one switch, or to switches without hosts that have the same neighbours. */
    private void checkBalance(int[] destinations, int[] attached, ProblemSite site) {
        List<Set<Integer>> roles = IntStream.range(0, network.switches())
                .mapToObj(s -> attached[s] > 0
                        ? Set.of(~s)
                        : trunks(s).map(network::neighbour).collect(Collectors.toSet()))
                .toList();
        List<List<Integer>> uneven = IntStream.range(0, network.switches())
                .boxed()
                .flatMap(s -> trunks(s)
                        .sorted(Comparator.comparingInt(port -> destinations[port]))
                        .collect(Collectors.groupingBy(
                                port -> roles.get(network.neighbour(port)), LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream())
                .map(alike -> List.of(alike.get(alike.size() - 1), alike.get(0)))
                .filter(ends -> destinations[ends.get(0)] > 2 * destinations[ends.get(1)] + TOLERATED_EXCESS)
                .toList();
        uneven.stream()
                .findFirst()
                .ifPresent(ends -> site.report(
                        Rule.UNBALANCED_ROUTES,
                        "%s carries the routes to %d hosts, and the equivalent %s those to %d"
                                .formatted(
                                        network.linkName(ends.get(0)),
                                        destinations[ends.get(0)],
                                        network.linkName(ends.get(1)),
                                        destinations[ends.get(1)]),
                        uneven.size() == 1
                                ? ""
                                : "%d links carry too many: %s"
                                        .formatted(
                                                uneven.size(),
                                                NameList.of(uneven.stream()
                                                        .map(pair -> network.linkName(pair.get(0)))
                                                        .toList()))));
    }

    private Stream<Integer> trunks(int s) {
        return network.linkedPorts(s)
                .filter(port -> network.joinsSwitches(port) && network.neighbour(port) != s)
                .boxed();
    }

    /**
     * Gives a host without any route those of another host on its switch, which close no new credit loop, or else
     * shortest ones. The rules that follow all routes then need no exception for it.
     */
    public void addRoutesTo(int host) {
        unlisted.set(host);
        int target = network.switchOfEndpoint(host);
        OptionalInt neighbour = IntStream.of(network.endpointsOn(target))
                .filter(this::hasRouteTo)
                .findFirst();
        neighbour.ifPresent(other -> IntStream.range(0, network.switches()).forEach(s -> set(s, host, get(s, other))));
        set(target, host, network.exitPort(host));
        for (Deque<Integer> open = new ArrayDeque<>(List.of(target)); neighbour.isEmpty() && !open.isEmpty(); ) {
            trunks(open.remove())
                    .filter(port -> get(network.neighbour(port), host) == Network.NONE)
                    .forEach(port -> {
                        set(network.neighbour(port), host, network.localPort(network.peer(port)));
                        open.add(network.neighbour(port));
                    });
        }
    }

    /** Refuses a traffic that would take the routes of {@link #addRoutesTo}, which the real subnet lacks. */
    public void requireListed(IntPredicate receives, ProblemSite traffic) {
        List<String> hosts = unlisted.stream()
                .filter(receives)
                .mapToObj(network.endpointNames()::name)
                .toList();
        if (!hosts.isEmpty()) {
            throw traffic.reject(
                    Rule.MISSING_ROUTE,
                    "this traffic goes to " + NameList.of(hosts) + ", to which no table has a route",
                    "choose other destinations, or take such a host out of the fabric");
        }
    }
}
