package dev.heddle.capacity;

import dev.heddle.fault.Condition;
import dev.heddle.infiniband.Hardware;
import dev.heddle.qos.Qos;
import dev.heddle.qos.QosSchema;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Rerouting;
import dev.heddle.routing.RouteWalks;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.Terrain;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** A routing on an InfiniBand fabric, with the classes of channels that it takes from each lane against deadlock. */
public final class Routes {
    private static final long WALK_BUDGET = 1_000_000;

    private final Network network;
    private final Routing routing;
    private final int classes;
    private int mostLinks = -1;
    private boolean walkable;

    private Routes(Network network, Routing routing, int classes) {
        this.network = network;
        this.routing = routing;
        this.classes = classes;
    }

    /** {@code auto} makes do with the lanes that the qos leaves; any other routing asks for what it needs. */
    public static Routes fit(RoutingAlgorithm algorithm, Topology topology, Hardware hardware, Qos qos, Site site) {
        Network network = hardware.network();
        int narrowest = network.linkedPorts()
                .filter(port -> !network.isHost(port) && network.neighbour(port) != Network.NONE)
                .boxed()
                .min(Comparator.comparingInt(hardware::operatingLanes))
                .orElse(Network.NONE);
        int operating = narrowest == Network.NONE ? QosSchema.MANAGEMENT_LANE : hardware.operatingLanes(narrowest);
        int lanes = qos.lanes().size();
        IntFunction<Routing> onChannels =
                channels -> algorithm.fit(new Terrain(topology, network, hardware.latency(), channels, true), site);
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

        return new Routes(network, onChannels.apply(classes), classes);
    }

    public Routing routing() {
        return routing;
    }

    /** The routes that the switches come to use after faults. */
    Routes in(Condition condition) {
        boolean isCut = condition.cutTrunks().findAny().isPresent();
        return new Routes(
                condition.remains(),
                isCut && routing instanceof Rerouting tables
                        ? tables.on(network.without(condition.cutTrunks()))
                        : routing,
                classes);
    }

    RouteWalks walks(long budget) {
        return new RouteWalks(network, routing, budget);
    }

    int classes() {
        return classes;
    }

    /** On any route, the sender's own link included. In a fabric too large to walk whole, on the routes walked. */
    synchronized int mostLinks() {
        if (mostLinks < 0) {
            RouteWalks walks = walks(WALK_BUDGET);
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
