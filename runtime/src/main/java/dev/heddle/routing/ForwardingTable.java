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

/** One local port for each switch and destination endpoint, from outside Heddle, so that nothing is known of it in advance. */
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
        context.requireTable(network.endpoints(), network.endpointNames().noun() + "s", site);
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

    /** Whether any switch has a port for the endpoint. */
    public boolean hasRouteTo(int endpoint) {
        return IntStream.range(0, network.switches()).anyMatch(s -> get(s, endpoint) != Network.NONE);
    }

    /** Follows the route between every two connected endpoints, in O(switches * endpoints). Rejects tables in which any fails. */
    public Routing checked(ProblemSite site) {
        ConnectedComponents components = new ConnectedComponents(network);
        int[] attached = network.hostsPerSwitch();
        int[] destinationsOfPort = new int[network.switchPorts()];
        Map<Rule, Failures> failures = new EnumMap<>(Rule.class);
        for (int endpoint = 0; endpoint < network.endpoints(); endpoint++) {
            int target = network.switchOfEndpoint(endpoint);
            int[] reachedFrom = new int[network.switches()];
            Arrays.fill(reachedFrom, Network.NONE);
            for (int s = 0; s < network.switches() && target != Network.NONE; s++) {
                if (attached[s] > 0 && components.ofSwitch(s) == components.ofSwitch(target)) {
                    follow(s, endpoint, reachedFrom, destinationsOfPort, failures);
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

    /** The entries that break one rule: what is wrong with the first, and the switches and endpoints of all. */
    private record Failures(String first, BitSet switches, BitSet endpoints) {
        Failures(String first) {
            this(first, new BitSet(), new BitSet());
        }

        void add(int switchId, int endpoint) {
            switches.set(switchId);
            endpoints.set(endpoint);
        }
    }

    /** A switch without any route comes first, since that explains its failures. */
    private String extent(Failures found) {
        List<String> empty = found.switches().stream()
                .filter(s ->
                        IntStream.range(0, network.endpoints()).allMatch(endpoint -> get(s, endpoint) == Network.NONE))
                .mapToObj(network::name)
                .toList();
        List<String> parts = new ArrayList<>();
        if (!empty.isEmpty()) {
            parts.add("there is no table for " + NameList.of(empty));
        }
        int endpoints = found.endpoints().cardinality();
        if (endpoints > 1 || found.switches().cardinality() > 1) {
            parts.add("routes fail at %s, for %s"
                    .formatted(
                            NameList.of(found.switches().stream()
                                    .mapToObj(network::name)
                                    .toList()),
                            endpoints == network.endpoints()
                                    ? "every host"
                                    : NameList.of(found.endpoints().stream()
                                            .mapToObj(network.endpointNames()::name)
                                            .toList())));
        }
        return String.join("; ", parts);
    }

    /** Stops at a switch on an earlier route, whose fate is known. */
    private void follow(
            int source, int endpoint, int[] reachedFrom, int[] destinationsOfPort, Map<Rule, Failures> failures) {
        int s = source;
        while (s != Network.NONE && reachedFrom[s] == Network.NONE) {
            int at = s;
            reachedFrom[at] = source;
            int peer = peer(at, endpoint);
            if (peer == Network.NONE || (network.isEndpoint(peer) && peer != network.endpointPort(endpoint))) {
                failures.computeIfAbsent(Rule.MISSING_ROUTE, rule -> new Failures(deadEnd(at, endpoint)))
                        .add(at, endpoint);
                return;
            }
            int port = network.port(at, get(at, endpoint));
            destinationsOfPort[port]++;
            int next = network.neighbour(port);
            if (next != Network.NONE && reachedFrom[next] == source) {
                failures.computeIfAbsent(Rule.FORWARDING_LOOP, rule -> new Failures(loop(next, endpoint)))
                        .add(next, endpoint);
            }
            s = next;
        }
    }

    /** The port at the other end of the link that a switch takes towards an endpoint, if there is one. */
    private int peer(int s, int endpoint) {
        int local = get(s, endpoint);
        return local == Network.NONE || local >= network.radix(s) ? Network.NONE : network.peer(network.port(s, local));
    }

    private String deadEnd(int s, int endpoint) {
        String destination = network.endpointNames().name(endpoint);
        int peer = peer(s, endpoint);
        return get(s, endpoint) == Network.NONE
                ? "%s has no route to %s".formatted(network.name(s), destination)
                : "%s sends packets for %s out of port %d, which %s"
                        .formatted(
                                network.name(s),
                                destination,
                                get(s, endpoint) + 1,
                                peer == Network.NONE ? "has no link" : "leads to " + network.nodeName(peer));
    }

    private String loop(int start, int endpoint) {
        StringJoiner steps = new StringJoiner(" -> ");
        int s = start;
        do {
            int port = network.port(s, get(s, endpoint));
            steps.add(network.portName(port));
            s = network.neighbour(port);
        } while (s != start);
        return "packets for %s go round in a loop: %s"
                .formatted(network.endpointNames().name(endpoint), steps.add(network.name(start)));
    }

    /** Links are equivalent if they lead to one switch, or to switches without endpoints that have the same neighbours. */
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
     * Gives an endpoint without any route those of another endpoint on its switch, which close no new credit loop, or else
     * shortest ones. The rules that follow all routes then need no exception for it.
     */
    public void addRoutesTo(int endpoint) {
        unlisted.set(endpoint);
        int target = network.switchOfEndpoint(endpoint);
        OptionalInt neighbour = IntStream.of(network.endpointsOn(target))
                .filter(this::hasRouteTo)
                .findFirst();
        neighbour.ifPresent(other ->
                IntStream.range(0, network.switches()).forEach(s -> set(s, endpoint, get(s, other))));
        set(target, endpoint, network.exitPort(endpoint));
        for (Deque<Integer> open = new ArrayDeque<>(List.of(target)); neighbour.isEmpty() && !open.isEmpty(); ) {
            trunks(open.remove())
                    .filter(port -> get(network.neighbour(port), endpoint) == Network.NONE)
                    .forEach(port -> {
                        set(network.neighbour(port), endpoint, network.localPort(network.peer(port)));
                        open.add(network.neighbour(port));
                    });
        }
    }

    /** Refuses a traffic that would take the routes of {@link #addRoutesTo}, which the real subnet lacks. */
    public void requireListed(IntPredicate receives, ProblemSite traffic) {
        List<String> endpoints = unlisted.stream()
                .filter(receives)
                .mapToObj(network.endpointNames()::name)
                .toList();
        if (!endpoints.isEmpty()) {
            throw traffic.reject(
                    Rule.MISSING_ROUTE,
                    "this traffic goes to " + NameList.of(endpoints) + ", to which no table has a route",
                    "choose other destinations, or take such a host out of the fabric");
        }
    }
}
