package dev.heddle.topology;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The wiring of a fabric, immutable once built.
 *
 * <p>Ports are numbered across the whole network: each switch's ports in a row, then the {@link Endpoints} of the
 * hosts. A port's number within its switch is its <em>local</em> port, counted from 0. A <em>node</em> is what a subnet
 * manager gives an address: a switch or an endpoint.
 */
public final class Network {
    public static final int NONE = -1;
    public static final int MAX_NODES = 1 << 20;
    public static final int MAX_PORTS = 1 << 24;
    public static final int MAX_RADIX = 4096;

    private final NodeNames switchNames;
    private final Endpoints endpoints;
    private final int[] firstPort;
    private final int[] switchOf;
    private final int[] peer;
    private final int[] latency;
    private final int[] cable;

    /** By cable, the flits per cycle; empty if all links carry one. */
    private final double[] widths;

    private Network(NodeNames switchNames, Endpoints endpoints, IntUnaryOperator radix) {
        this.switchNames = switchNames;
        this.endpoints = endpoints;
        widths = new double[0];
        firstPort = new int[switches() + 1];
        for (int s = 0; s < switches(); s++) {
            firstPort[s + 1] = firstPort[s] + radix.applyAsInt(s);
        }
        switchOf = new int[ports()];
        peer = new int[ports()];
        latency = new int[ports()];
        Arrays.fill(switchOf, NONE);
        cable = new int[ports()];
        Arrays.fill(peer, NONE);
        Arrays.fill(cable, NONE);
        for (int s = 0; s < switches(); s++) {
            Arrays.fill(switchOf, firstPort[s], firstPort[s + 1], s);
        }
    }

    private Network(Network whole, int[] peer, int[] latency, double[] widths) {
        this.widths = widths;
        switchNames = whole.switchNames;
        endpoints = whole.endpoints;
        firstPort = whole.firstPort;
        switchOf = whole.switchOf;
        this.latency = latency;
        cable = whole.cable;
        this.peer = peer;
    }

    /** The same nodes and ports, but no link at the given ones, among which must be both ends of each. */
    public Network without(IntStream ports) {
        int[] remaining = peer.clone();
        ports.forEach(port -> remaining[port] = NONE);
        return new Network(this, remaining, latency, widths);
    }

    /** The same links, each with the latency that the function gives for its port. */
    public Network withLatencies(IntUnaryOperator ticks) {
        int[] stated = new int[ports()];
        linkedPorts().forEach(port -> stated[port] = ticks.applyAsInt(port));
        return new Network(this, peer, stated, widths);
    }

    /** The same links, with the given flits per cycle on each {@link #cable}. */
    public Network withWidths(double[] byCable) {
        return new Network(this, peer, latency, byCable);
    }

    /** The flits per cycle of the link out of a port. */
    public double width(int port) {
        return widths.length == 0 || cable[port] == NONE ? 1 : widths[cable[port]];
    }

    public double leastWidth() {
        return Arrays.stream(widths).min().orElse(1);
    }

    /** The same links, and on a further port of each switch s the further endpoint {@code endpoints() + s}, one tick away. */
    public Network withEndpointOnEachSwitch() {
        Builder builder = new Builder(switches(), endpoints() + switches(), s -> radix(s) + 1);
        linkedPorts().forEach(port -> builder.lead(widened(port), widened(peer[port]), latency[port], cable[port]));
        IntStream.range(0, switches())
                .forEach(s -> builder.link(builder.endpointPort(endpoints() + s), builder.port(s, radix(s)), 1));
        return builder.build().withWidths(widths);
    }

    /** The number that a port has {@link #withEndpointOnEachSwitch}. */
    public int widened(int port) {
        return port + (isEndpoint(port) ? switches() : switchOf[port]);
    }

    public int switches() {
        return switchNames.count();
    }

    /** The machines. */
    public int hosts() {
        return hostNames().count();
    }

    /** The cabled ports of all hosts, numbered host by host. A host without a link has one, which leads nowhere. */
    public int endpoints() {
        return endpoints.count();
    }

    public int hostOf(int endpoint) {
        return endpoints.hostOf(endpoint);
    }

    /** Valid up to {@link #hosts()}: a host's endpoints end before the first one of the next. */
    public int firstEndpoint(int host) {
        return endpoints.first(host);
    }

    public NodeNames switchNames() {
        return switchNames;
    }

    public NodeNames hostNames() {
        return endpoints.hosts();
    }

    public Endpoints endpointNames() {
        return endpoints;
    }

    /** The ports of switches and hosts together. */
    public int ports() {
        return switchPorts() + endpoints();
    }

    public int switchPorts() {
        return firstPort[firstPort.length - 1];
    }

    public int radix(int switchId) {
        return firstPort[switchId + 1] - firstPort[switchId];
    }

    public int port(int switchId, int localPort) {
        return firstPort[switchId] + localPort;
    }

    public int localPort(int switchPort) {
        return switchPort - firstPort[switchOf[switchPort]];
    }

    public int endpointPort(int endpoint) {
        return switchPorts() + endpoint;
    }

    /** A port's number on its switch or host, as a model writes it: from 1. */
    public int portNumber(int port) {
        return isEndpoint(port) ? endpoints.portNumber(port - switchPorts()) : localPort(port) + 1;
    }

    /** Whether a model may call a port by a number. A host's only endpoint is also its port 1, however it is pinned. */
    public boolean hasNumber(int port, int number) {
        return portNumber(port) == number
                || (number == 1 && isEndpoint(port) && endpoints.isAlone(port - switchPorts()));
    }

    /** The switch that a port belongs to, or {@link #NONE} for a host's port. */
    public int switchOf(int port) {
        return switchOf[port];
    }

    /** The port at the other end of the link, or {@link #NONE}. */
    public int peer(int port) {
        return peer[port];
    }

    /** The switch that a port leads to, or {@link #NONE} if it leads to a host or nowhere. */
    public int neighbour(int port) {
        return peer[port] == NONE ? NONE : switchOf[peer[port]];
    }

    /** The switch that an endpoint is cabled to, or {@link #NONE}. */
    public int switchOfEndpoint(int endpoint) {
        return neighbour(endpointPort(endpoint));
    }

    /** The local port by which an endpoint's switch reaches it. */
    public int exitPort(int endpoint) {
        return localPort(peer[endpointPort(endpoint)]);
    }

    /** The latency, in ticks, that the topology states for the link out of a port; 0 leaves it to the fabric. */
    public int statedLatency(int port) {
        return latency[port];
    }

    /** Which of a {@link WiredTopology}'s cables a port's link is; {@link #NONE} in a generated topology. */
    public int cable(int port) {
        return cable[port];
    }

    public boolean isEndpoint(int port) {
        return port >= switchPorts();
    }

    public IntStream linkedPorts() {
        return IntStream.range(0, ports()).filter(port -> peer[port] != NONE);
    }

    public int nodes() {
        return switches() + endpoints();
    }

    /** A port's node, counting the switches and then the endpoints. */
    public int node(int port) {
        return isEndpoint(port) ? switches() + port - switchPorts() : switchOf[port];
    }

    public String name(int node) {
        return node < switches() ? switchNames.name(node) : endpoints.name(node - switches());
    }

    /** The name under which a node was declared, without an index. */
    public String declaredName(int node) {
        return node < switches() ? switchNames.declaredName(node) : hostNames().declaredName(hostOf(node - switches()));
    }

    /** Those of a node that have a link. */
    public IntStream linkedPorts(int node) {
        return (node < switches()
                        ? IntStream.range(firstPort[node], firstPort[node + 1])
                        : IntStream.of(endpointPort(node - switches())))
                .filter(port -> peer[port] != NONE);
    }

    public boolean joinsSwitches(int port) {
        return !isEndpoint(port) && neighbour(port) != NONE;
    }

    /** The lower port of each link between switches. */
    public IntStream interSwitchLinks() {
        return IntStream.range(0, switchPorts()).filter(port -> joinsSwitches(port) && port < peer[port]);
    }

    /** A switch's links to switches. */
    public int degree(int switchId) {
        return (int) IntStream.range(firstPort[switchId], firstPort[switchId + 1])
                .filter(this::joinsSwitches)
                .count();
    }

    public int switchLinks() {
        return (int) interSwitchLinks().count();
    }

    public int hostLinks() {
        return (int) IntStream.range(0, endpoints())
                .filter(endpoint -> switchOfEndpoint(endpoint) != NONE)
                .count();
    }

    public int[] endpointsOn(int switchId) {
        return Arrays.stream(peer, firstPort[switchId], firstPort[switchId + 1])
                .map(port -> port - switchPorts())
                .filter(endpoint -> endpoint >= 0)
                .toArray();
    }

    /** The hosts whose first endpoint is on a switch. Each host that has a link belongs to one switch in this way. */
    public int[] hostsAt(int switchId) {
        return IntStream.of(endpointsOn(switchId))
                .filter(endpoint -> endpoint == firstEndpoint(hostOf(endpoint)))
                .map(this::hostOf)
                .toArray();
    }

    /** The endpoints that have a link, switch by switch. */
    public int[] endpointsBySwitch() {
        return IntStream.range(0, switches())
                .flatMap(s -> IntStream.of(endpointsOn(s)))
                .toArray();
    }

    /** For each switch, the endpoints on it. */
    public int[] hostsPerSwitch() {
        int[] count = new int[switches()];
        IntStream.range(0, endpoints())
                .map(this::switchOfEndpoint)
                .filter(s -> s != NONE)
                .forEach(s -> count[s]++);
        return count;
    }

    /** A port as a model would pin it, counted from 1: {@code leaf[0]:17}. */
    public String portName(int port) {
        return switchOf[port] == NONE ? nodeName(port) : nodeName(port) + ":" + (localPort(port) + 1);
    }

    public String nodeName(int port) {
        return name(node(port));
    }

    /** The switch or host that a port belongs to. */
    public String ownerName(int port) {
        return isEndpoint(port) ? hostNames().name(hostOf(port - switchPorts())) : nodeName(port);
    }

    /** The link out of a port: {@code leaf[0]:17 -> spine[1]}. */
    public String linkName(int port) {
        return portName(port) + " -> " + nodeName(peer[port]);
    }

    /** Refuses a size past the limits, before anything is allocated. Doubles, because products overflow. */
    public static void checkSize(double switches, double hosts, double radix, ProblemSite site) {
        checkLimit("switches", switches, MAX_NODES, site);
        checkLimit("hosts", hosts, MAX_NODES, site);
        checkLimit("ports on a switch", radix, MAX_RADIX, site);
        checkLimit("switch ports", switches * radix, MAX_PORTS, site);
    }

    public static void checkLimit(String what, double count, int limit, ProblemSite site) {
        if (count > limit) {
            throw site.reject(
                    Rule.LIMIT_EXCEEDED,
                    String.format(Locale.ROOT, "this makes %,.0f %s; the limit is %,d", count, what, limit),
                    "");
        }
    }

    /** Lays the links of a new network. */
    public static final class Builder {
        private final Network network;

        public Builder(NodeNames switches, Endpoints endpoints, IntUnaryOperator radix) {
            network = new Network(switches, endpoints, radix);
        }

        /** With the numbered nodes of a generated topology. */
        public Builder(int switches, int hosts, IntUnaryOperator radix) {
            this(
                    NodeNames.numbered("switch", switches),
                    new Endpoints(NodeNames.numbered("host", hosts), host -> IntStream.empty()),
                    radix);
        }

        public int port(int switchId, int localPort) {
            return network.port(switchId, localPort);
        }

        int endpointPort(int endpoint) {
            return network.endpointPort(endpoint);
        }

        public void attach(int endpoint, int switchId, int localPort) {
            link(endpointPort(endpoint), port(switchId, localPort), 0);
        }

        public void link(int port, int otherPort, int latency) {
            lead(port, otherPort, latency, NONE);
            lead(otherPort, port, latency, NONE);
        }

        /** One direction of a link. */
        public void lead(int from, int to, int latency, int cable) {
            network.cable[from] = cable;
            network.peer[from] = to;
            network.latency[from] = latency;
        }

        public Network build() {
            return network;
        }
    }
}
