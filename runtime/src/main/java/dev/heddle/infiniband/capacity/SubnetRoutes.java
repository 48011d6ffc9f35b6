package dev.heddle.infiniband.capacity;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.analysis.RouteWalker;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import java.util.Comparator;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A routing on an InfiniBand fabric, with the classes of channels that it takes from each lane against deadlock. */
public final class SubnetRoutes {
    private static final long WALK_BUDGET = 1_000_000;

    private final Network network;
    private final Routing routing;
    private final int classes;
    private int mostLinks = -1;
    private boolean walkable;

    private SubnetRoutes(Network network, Routing routing, int classes) {
        this.network = network;
        this.routing = routing;
        this.classes = classes;
    }

    /** {@code auto} makes do with the lanes that the qos leaves; any other routing asks for what it needs. */
    public static SubnetRoutes fit(
            RoutingAlgorithm algorithm, Topology topology, PortHardware hardware, Qos qos, ProblemSite site) {
        Network network = hardware.network();
        int narrowest = network.linkedPorts()
                .filter(port -> !network.isEndpoint(port) && network.neighbour(port) != Network.NONE)
                .boxed()
                .min(Comparator.comparingInt(hardware::operatingLanes))
                .orElse(Network.NONE);
        int operating =
                narrowest == Network.NONE ? InfiniBandStandard.MANAGEMENT_LANE : hardware.operatingLanes(narrowest);
        int lanes = qos.lanes().size();
        Map<String, Integer> levels =
                qos.levels().stream().collect(Collectors.toMap(Qos.Level::name, Qos.Level::number));
        IntFunction<Routing> onChannels =
                channels -> algorithm.fit(context(topology, hardware, channels).withLevels(levels), site);
        Routing trial = onChannels.apply(
                algorithm.adaptsToChannels() ? Math.max(1, operating / lanes) : ChannelRange.MAX_CHANNELS);
        if (trial.maxCandidates() > 1 && !trial.isAdaptive()) {
            throw site.reject(
                    Rule.ROUTING_MISMATCH,
                    "this routing chooses among virtual channels, which an InfiniBand switch cannot",
                    "use `dimension_order`");
        }
        int classes = trial.classes();
        if (classes * lanes > operating) {
            throw site.reject(
                    Rule.TOO_FEW_LANES,
                    "this routing takes %d lanes for each of the qos's %d against deadlock, but the link %s operates %d"
                            .formatted(classes, lanes, network.linkName(narrowest), operating),
                    "use fewer lanes, or `routing = auto`");
        }

        return new SubnetRoutes(network, onChannels.apply(classes), classes);
    }

    public static RoutingContext context(Topology topology, PortHardware hardware, int channels) {
        return new RoutingContext(
                topology,
                hardware.network(),
                hardware.latency(),
                channels,
                hardware.bufferBlocks(),
                true,
                hardware.standard().lmc(),
                Map.of());
    }

    public Routing routing() {
        return routing;
    }

    /** The routes that the switches come to use when some links between them are down, and so much remains. */
    public SubnetRoutes without(int[] cutLinks, Network remains) {
        return new SubnetRoutes(
                remains,
                cutLinks.length > 0 && routing instanceof RecomputableRouting tables
                        ? tables.on(network.without(IntStream.of(cutLinks)))
                        : routing,
                classes);
    }

    /** Of one traffic's level. */
    public RouteWalker walks(TrafficDemand traffic, long budget) {
        return new RouteWalker(network, ofLevel(routing, traffic), budget);
    }

    /** A routing as a traffic's service level meets it. */
    public static Routing ofLevel(Routing routing, TrafficDemand traffic) {
        return routing.forLevel(traffic.level().map(Qos.Level::number).orElse(Hop.ANY_LEVEL));
    }

    private RouteWalker walks(long budget) {
        return new RouteWalker(network, routing, budget);
    }

    public int classes() {
        return classes;
    }

    /** On any route, the sender's own link included. In a fabric too large to walk whole, on the routes walked. */
    synchronized int mostLinks() {
        if (mostLinks < 0) {
            RouteWalker walks = walks(WALK_BUDGET);
            mostLinks = (int) walks.longest(port -> 1);
            walkable = !walks.gaveUp();
        }
        return mostLinks;
    }

    /** The greatest sum of the ports' costs on a route. A fabric too large to walk counts its costliest port each time. */
    synchronized double longest(IntToDoubleFunction cost) {
        int links = mostLinks();
        return walkable
                ? walks(Long.MAX_VALUE).longest(cost)
                : links * network.linkedPorts().mapToDouble(cost).max().orElse(0);
    }
}
