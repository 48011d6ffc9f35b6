package dev.heddle.capacity;

import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.engine.packet.PacketFabric.TableChange;
import dev.heddle.metric.Rates;
import dev.heddle.qos.Arbitration;
import dev.heddle.qos.Need;
import dev.heddle.qos.Prospects;
import dev.heddle.qos.Tables;
import dev.heddle.routing.RouteWalks;
import dev.heddle.routing.Routing;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.traffic.Arrivals;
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
final class Admission {
    static final long WALK_BUDGET = 20_000_000;

    final List<TableChange> changes = new ArrayList<>();
    final Set<Integer> refused = new TreeSet<>();
    /** What each accepted reservation holds at each port. */
    final Map<Connection, double[]> granted = new LinkedHashMap<>();

    private final Subnet subnet;
    private final Provision provision;
    private final List<Connection> connections;
    private final Map<Integer, double[]> inForce = new LinkedHashMap<>();
    private final Map<Request, Optional<Tables>> filled = new HashMap<>();

    private record Request(Arbitration.PortKind kind, List<Need> needs) {}

    private record Moment(long time, boolean starts, int traffic) {}

    Admission(Subnet subnet, Provision provision, List<Connection> connections) {
        this.subnet = subnet;
        this.provision = provision;
        this.connections = connections;
        IntStream.range(0, connections.size())
                .filter(i -> connections.get(i).reserved() > 0)
                .boxed()
                .flatMap(i -> connections.get(i).steady().stream()
                        .flatMap(steady ->
                                Stream.of(new Moment(steady.start(), true, i), new Moment(steady.stop(), false, i))))
                .filter(moment -> moment.time() < Arrivals.NEVER)
                .sorted(Comparator.comparingLong(Moment::time).thenComparing(Moment::starts))
                .forEachOrdered(moment -> {
                    if (moment.starts()) {
                        request(moment);
                    } else {
                        release(moment);
                    }
                });
    }

    private void request(Moment moment) {
        Connection connection = connections.get(moment.traffic());
        Site site = ExperimentSchema.RESERVE.in(connection.site());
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
                                Rates.format(needsAt(port).stream()
                                        .mapToDouble(Need::rate)
                                        .sum()),
                                Rates.format(subnet.hardware().sendRate(port)),
                                Rates.format(loads[port])),
                "");
    }

    private double[] reservedLoads(Connection connection, Site site) {
        Routing routing = subnet.routes().orElseThrow().routing();
        if (routing.isAdaptive()) {
            throw site.reject(
                    Rule.ROUTING_MISMATCH,
                    "a reservation needs routes that do not depend on the load",
                    "use `routing = auto`");
        }
        RouteWalks walks = new RouteWalks(subnet.network(), routing, WALK_BUDGET);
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
    private void release(Moment moment) {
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

    private List<Need> needsAt(int port) {
        List<Need> needs = new ArrayList<>(provision.needs());
        inForce.forEach((traffic, loads) -> needs.set(
                connections.get(traffic).lane(),
                needs.get(connections.get(traffic).lane()).plus(loads[port])));
        return needs;
    }

    private Optional<Tables> tablesAt(int port) {
        return filled.computeIfAbsent(
                new Request(subnet.arbitration().kind(port), needsAt(port)),
                request -> subnet.arbitration()
                        .tables(request.kind(), request.needs())
                        .filter(tables -> new Prospects(
                                        tables, request.needs(), request.kind().rate())
                                .meetsAll()));
    }
}
