package dev.heddle.plan.bandwidth;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.infiniband.capacity.TrafficDemand;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteWalker;
import dev.heddle.routing.analysis.TrafficMatrix;
import dev.heddle.topology.Network;
import dev.heddle.value.Clock;
import dev.heddle.value.Json;
import dev.heddle.value.RandomStreams;
import dev.heddle.workload.job.Job;
import dev.heddle.workload.trace.TraceWorkload;
import dev.heddle.workload.traffic.ArrivalProcess;
import dev.heddle.workload.traffic.PacketStream;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The links on which one traffic or job puts most, alone on the intact fabric: the busiest between switches, and the busiest of a
 * host. Where a routing has a choice, the flow divides by the links' rates.
 *
 * @param isSteady whether the amounts are rates; else they are all that a trace, or one iteration of a job, sends
 * @param links the busiest first
 * @param note why there are none, if they cannot be told
 */
public record BusiestLinks(String name, boolean isSteady, List<Link> links, Optional<String> note) {
    private static final int MOST_BETWEEN_SWITCHES = 5;
    private static final long WALK_BUDGET = 5_000_000;
    private static final double DIGITS = 1e9;

    /**
     * What one link carries.
     *
     * @param amount a rate in {@link LinkRates#unit}, or bytes or flits on the wire
     * @param busy for a rate, its share of the link's; else the time for which it takes the link, in the result's unit
     */
    public record Link(String name, double amount, double busy) {}

    /** For each traffic, and then each job. */
    public static List<BusiestLinks> of(
            PreparedFabric fabric, Map<String, Workload> traffics, List<Job> jobs, long seed) {
        List<BusiestLinks> all = new ArrayList<>();
        traffics.forEach((name, workload) -> all.add(
                workload.isClosedLoop() && !(workload instanceof TraceWorkload)
                        ? new BusiestLinks(name, true, List.of(), Optional.of("its rate follows the arrivals of a run"))
                        : workload instanceof SyntheticWorkload steady
                                ? follow(
                                        name,
                                        true,
                                        fabric,
                                        all.size(),
                                        () -> Optional.of(
                                                TrafficDemand.matrix(fabric.network(), steady, steady::offered)))
                                : follow(
                                        name,
                                        false,
                                        fabric,
                                        all.size(),
                                        () -> Optional.of(ofTrace(workload, fabric.network())))));
        jobs.forEach(job -> all.add(follow(job.name(), false, fabric, all.size(), () -> JobTraffic.of(job, seed))));
        return all;
    }

    private static TrafficMatrix ofTrace(Workload trace, Network network) {
        TrafficMatrix traffic = new TrafficMatrix(network);
        trace.senders().forEach(source -> {
            Map<Integer, Double> sizes = new TreeMap<>();
            PacketStream packets = trace.open(source, Long.MAX_VALUE, RandomStreams.of(0));
            for (packets.advance(); packets.time != ArrivalProcess.NEVER; packets.advance()) {
                sizes.merge(packets.destination, (double) packets.size, Double::sum);
            }
            sizes.forEach((destination, size) -> traffic.add(source, destination, size));
        });
        return traffic;
    }

    private static BusiestLinks follow(
            String name,
            boolean isSteady,
            PreparedFabric fabric,
            int sender,
            Supplier<Optional<TrafficMatrix>> traffic) {
        Optional<PacketFabric> subnet =
                Optional.of(fabric).filter(PacketFabric.class::isInstance).map(PacketFabric.class::cast);
        LinkRates rates = new LinkRates(fabric.network(), subnet.map(PacketFabric::hardware));
        Routing routing = fabric.routing()
                .forLevel(subnet.map(found -> found.levelNumber(sender)).orElse(Hop.ANY_LEVEL));
        if (routing.isAdaptive() && routing.maxCandidates() == 1) {
            return new BusiestLinks(name, isSteady, List.of(), Optional.of("its routes follow the backlogs of a run"));
        }
        RouteWalker walks = new RouteWalker(fabric.network(), routing, WALK_BUDGET);
        // A job goes as fast as its endpoints let it.
        return traffic.get()
                .map(matrix -> walks.splitBy(rates::link, isSteady ? 1 : matrix.busiestEndpoint(rates::link))
                        .loads(matrix, false))
                .filter(any -> !walks.gaveUp())
                .map(loads -> new BusiestLinks(
                        name,
                        isSteady,
                        busiest(loads, rates, isSteady, fabric.sourceContext().clock()),
                        Optional.empty()))
                .orElseGet(() -> new BusiestLinks(
                        name, isSteady, List.of(), Optional.of("it has too many routes or messages to follow")));
    }

    private static List<Link> busiest(double[] loads, LinkRates rates, boolean isSteady, Clock clock) {
        Network network = rates.network();
        IntToDoubleFunction strain = port -> loads[port] / rates.send(port);
        double most = network.linkedPorts().mapToDouble(strain).max().orElse(0);
        // Rounded, so that equal loads keep the order of the ports.
        Comparator<Integer> order =
                Comparator.comparingDouble(port -> -Math.rint(strain.applyAsDouble(port) / most * DIGITS));
        List<Integer> used = network.linkedPorts()
                .filter(port -> loads[port] > 0)
                .boxed()
                .sorted(order)
                .toList();
        return Stream.concat(
                        used.stream().filter(network::joinsSwitches).limit(MOST_BETWEEN_SWITCHES),
                        used.stream()
                                .filter(port -> !network.joinsSwitches(port))
                                .limit(1))
                .sorted(order)
                .map(port -> isSteady
                        ? new Link(network.linkName(port), rates.shown(loads[port]), strain.applyAsDouble(port))
                        : new Link(network.linkName(port), loads[port], clock.inUnits(strain.applyAsDouble(port))))
                .toList();
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("name", name);
        ArrayNode list = json.putArray("busiest_links");
        links.forEach(link -> list.addObject()
                .put("link", link.name)
                .put(isSteady ? "rate" : "size", link.amount)
                .put(isSteady ? "utilisation" : "time", link.busy));
        note.ifPresent(text -> json.put("note", text));
        return json;
    }
}
