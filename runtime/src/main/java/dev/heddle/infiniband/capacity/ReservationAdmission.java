package dev.heddle.infiniband.capacity;

import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.LaneDemand;
import dev.heddle.infiniband.qos.LaneGuarantees;
import dev.heddle.infiniband.qos.PortArbitration;
import dev.heddle.infiniband.qos.TableChange;
import dev.heddle.infiniband.qos.TrafficQos;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteWalker;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.workload.traffic.ArrivalProcess;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides reservations in the order of their start. One is accepted if every port on its routes finds tables for it
 * beside the levels' bandwidths and the reservations in force. The outcome depends on nothing that happens in a run.
 */
public final class ReservationAdmission {
    public static final long WALK_BUDGET = 20_000_000;

    public final List<TableChange> changes = new ArrayList<>();
    public final Set<Integer> refused = new TreeSet<>();
    /** What each accepted reservation holds at each port. */
    public final Map<TrafficDemand, double[]> granted = new LinkedHashMap<>();

    private final Subnet subnet;
    private final SubnetTables subnetTables;
    private final List<TrafficDemand> connections;
    private final Map<Integer, double[]> inForce = new LinkedHashMap<>();
    private final Map<Request, Optional<ArbitrationTables>> filled = new HashMap<>();

    private record Request(PortArbitration.PortKind kind, List<LaneDemand> needs) {}

    private record ReservationEvent(long time, boolean starts, int traffic) {}

    public ReservationAdmission(Subnet subnet, SubnetTables subnetTables, List<TrafficDemand> connections) {
        this.subnet = subnet;
        this.subnetTables = subnetTables;
        this.connections = connections;
        IntStream.range(0, connections.size())
                .filter(i -> connections.get(i).reserved() > 0)
                .boxed()
                .flatMap(i -> connections.get(i).steady().stream()
                        .flatMap(steady -> Stream.of(
                                new ReservationEvent(steady.start(), true, i),
                                new ReservationEvent(steady.stop(), false, i))))
                .filter(moment -> moment.time() < ArrivalProcess.NEVER)
                .sorted(Comparator.comparingLong(ReservationEvent::time).thenComparing(ReservationEvent::starts))
                .forEachOrdered(moment -> {
                    if (moment.starts()) {
                        request(moment);
                    } else {
                        release(moment);
                    }
                });
    }

    private void request(ReservationEvent moment) {
        TrafficDemand connection = connections.get(moment.traffic());
        ProblemSite site = TrafficQos.RESERVE.in(connection.site());
        double[] loads = reservedLoads(connection, site);
        connections.stream()
                .filter(other -> other.reserved() == 0 && other.lane() == connection.lane())
                .findFirst()
                .ifPresent(other -> site.report(
                        Rule.LEVELS_SHARE_LANE,
                        "this reservation goes to a lane that `" + other.name() + "` uses too, without one",
                        "give the traffic a level on a lane of its own"));
        inForce.put(moment.traffic(), loads);
        OptionalInt full =
                portsOf(loads).filter(port -> tablesAt(port).isEmpty()).findFirst();
        if (full.isEmpty()) {
            granted.put(connection, loads);
            portsOf(loads)
                    .forEach(port -> changes.add(
                            new TableChange(moment.time(), port, tablesAt(port).orElseThrow(), connection.lane())));
            return;
        }
        inForce.remove(moment.traffic());
        refused.add(moment.traffic());
        int port = full.getAsInt();
        site.report(
                Rule.RESERVATION_REFUSED,
                "this reservation is refused, so the traffic sends nothing: %s has promised %s of its %s, and finds no tables for %s more"
                        .formatted(
                                subnet.network().linkName(port),
                                DataRates.format(needsAt(port).stream()
                                        .mapToDouble(LaneDemand::rate)
                                        .sum()),
                                DataRates.format(subnet.hardware().sendRate(port)),
                                DataRates.format(loads[port])),
                "");
    }

    private double[] reservedLoads(TrafficDemand connection, ProblemSite site) {
        Routing routing = SubnetRoutes.ofLevel(subnet.routes().orElseThrow().routing(), connection);
        if (routing.isAdaptive()) {
            throw site.reject(
                    Rule.ROUTING_MISMATCH,
                    "a reservation needs routes that do not depend on the load",
                    "use `routing = auto`");
        }
        RouteWalker walks = new RouteWalker(subnet.network(), routing, WALK_BUDGET).alwaysWalkingTables();
        double[] loads = connection.loads(walks, source -> connection.reserved(), true);
        if (walks.gaveUp()) {
            throw site.reject(
                    Rule.LIMIT_EXCEEDED,
                    "this traffic has too many routes to reserve them all",
                    "give it fewer sources or destinations");
        }
        return loads;
    }

    /** Where no new tables are found, those that were enough for more stay. */
    private void release(ReservationEvent moment) {
        double[] loads = inForce.remove(moment.traffic());
        if (loads != null) {
            portsOf(loads)
                    .forEach(port -> tablesAt(port)
                            .ifPresent(tables -> changes.add(new TableChange(moment.time(), port, tables, -1))));
        }
    }

    private static IntStream portsOf(double[] loads) {
        return IntStream.range(0, loads.length).filter(port -> loads[port] > 0);
    }

    private List<LaneDemand> needsAt(int port) {
        List<LaneDemand> needs = new ArrayList<>(subnetTables.needs());
        inForce.forEach((traffic, loads) -> needs.set(
                connections.get(traffic).lane(),
                needs.get(connections.get(traffic).lane()).plus(loads[port])));
        return needs;
    }

    private Optional<ArbitrationTables> tablesAt(int port) {
        return filled.computeIfAbsent(
                new Request(subnet.arbitration().kind(port), needsAt(port)),
                request -> subnet.arbitration()
                        .tables(request.kind(), request.needs())
                        .filter(tables -> new LaneGuarantees(
                                        tables, request.needs(), request.kind().rate())
                                .meetsAll()));
    }
}
