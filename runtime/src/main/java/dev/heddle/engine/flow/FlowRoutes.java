package dev.heddle.engine.flow;

import dev.heddle.engine.PacketRandom;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteExplorer;
import dev.heddle.routing.analysis.SplitRoute;
import dev.heddle.topology.Network;
import dev.heddle.value.RandomStreams;
import dev.heddle.workload.job.Transfer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** Finds the links of flows by the switches' present tables, and remembers the routes that it has followed. */
final class FlowRoutes {
    /** Of all remembered routes together, which then take about 200 MB. */
    private static final int MOST_LINKS_REMEMBERED = 1 << 21;

    private final PortHardware hardware;
    private final Network network;
    private final LinkGroups groups;
    private final PacketFabric fabric;
    private final long seed;
    private final Routing tables;
    private final boolean bySwitch;
    private final IntToDoubleFunction rate;
    private final Map<Long, Route> known = new HashMap<>();
    private int linksRemembered;

    /** The way from one switch to a destination's switch. */
    final class Route {
        final SplitRoute links;

        /** The mean over its branches, with the latency of every switch. */
        final double latency;

        private Map<LinkGroup, Double> parts = Map.of();
        private int splitsSeen = -1;

        private Route(SplitRoute links) {
            this.links = links;
            double switchLatency = (double) hardware.switchLatency();
            latency = switchLatency
                    + links.parts().entrySet().stream()
                            .mapToDouble(link -> link.getValue() * (hardware.cableDelay(link.getKey()) + switchLatency))
                            .sum();
        }

        Map<LinkGroup, Double> parts() {
            if (splitsSeen != groups.splits()) {
                parts = groups.of(links.parts());
                splitsSeen = groups.splits();
            }
            return parts;
        }
    }

    /** What the packets of a hop would draw in the packet engine, so that a routing that draws gives both the same path. */
    private final class ConnectionDraws implements IntUnaryOperator {
        private int state;
        private boolean isUsed;

        ConnectionDraws(int job, Transfer hop) {
            state = PacketRandom.ofConnection(
                    RandomStreams.of(seed, job, hop.source(), 1).nextInt(), hop.destination());
        }

        @Override
        public int applyAsInt(int bound) {
            isUsed = true;
            state += PacketRandom.INCREMENT;
            return PacketRandom.below(bound, state);
        }
    }

    /** The rate of the link out of a port is 0 while that is down. */
    FlowRoutes(PacketFabric fabric, long seed, Routing tables, IntToDoubleFunction rate, LinkGroups groups) {
        hardware = fabric.hardware();
        network = fabric.network();
        this.fabric = fabric;
        this.seed = seed;
        this.tables = tables;
        bySwitch = fabric.routing().routesBySwitch();
        this.rate = rate;
        this.groups = groups;
    }

    /** Both endpoints have links that are up. */
    Route of(int job, Transfer hop) {
        int level = fabric.levelNumber(job);
        int from = network.switchOfEndpoint(hop.source());
        int to = bySwitch ? network.switchOfEndpoint(hop.destination()) : hop.destination();
        long key = ((long) (level + 1) * network.switches() + from) * network.ports() + to;
        Route route = known.get(key);
        if (route == null) {
            if (linksRemembered > MOST_LINKS_REMEMBERED) {
                forget();
            }
            ConnectionDraws draws = new ConnectionDraws(job, hop);
            route = new Route(
                    SplitRoute.follow(network, new RouteExplorer(tables, level, draws), from, hop.destination(), rate));
            if (!draws.isUsed) {
                known.put(key, route);
                linksRemembered += route.links.parts().size() + 4;
            }
        }
        return route;
    }

    void forget() {
        known.clear();
        linksRemembered = 0;
    }

    /** Adds a flow to the lanes of its hops' routes, none of which has a dead end. */
    FlowPayload.Delays lay(Flow flow, List<Route> routes) {
        // A later route may split a group of an earlier one.
        routes.forEach(Route::parts);
        Map<LinkGroup, Double> parts = new LinkedHashMap<>();
        double slowestRate = Double.POSITIVE_INFINITY;
        double latencies = 0;
        double timePerByte = 0;
        List<Transfer> hops = flow.payload.hops();
        for (int i = 0; i < routes.size(); i++) {
            int entry = network.endpointPort(hops.get(i).source());
            int exit = network.peer(network.endpointPort(hops.get(i).destination()));
            parts.merge(groups.of(entry), 1.0, Double::sum);
            routes.get(i).parts().forEach((group, part) -> parts.merge(group, part, Double::sum));
            parts.merge(groups.of(exit), 1.0, Double::sum);
            double hopRate = Math.min(hardware.sendRate(entry), hardware.linkRate(exit));
            slowestRate = Math.min(slowestRate, hopRate);
            timePerByte += 1 / hopRate;
            latencies += hardware.cableDelay(entry) + routes.get(i).latency + hardware.cableDelay(exit);
        }
        parts.forEach((group, part) -> {
            group.lanes[flow.lane].add(flow, part);
            group.jobs.set(flow.job);
        });
        return new FlowPayload.Delays(slowestRate, latencies, timePerByte);
    }
}
