package dev.heddle.fault;

import static java.util.Objects.requireNonNull;

import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.capacity.ReservationAdmission;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetRoutes;
import dev.heddle.infiniband.capacity.SubnetTables;
import dev.heddle.infiniband.capacity.TrafficDemand;
import dev.heddle.infiniband.qos.LaneGuarantees;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.topology.Network;
import dev.heddle.value.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether what a subnet promises still holds after faults. Its arbitration tables stay as they were. */
public final class GuaranteesUnderFaults {
    private final Subnet subnet;
    private final Network network;
    private final SubnetTables subnetTables;
    private final Map<TrafficDemand, double[]> reserved;

    /** For each accepted reservation, what it was granted at each port. */
    public GuaranteesUnderFaults(Subnet subnet, SubnetTables subnetTables, Map<TrafficDemand, double[]> reserved) {
        this.subnet = subnet;
        this.network = subnet.network();
        this.subnetTables = subnetTables;
        this.reserved = reserved;
    }

    /** Those of the levels, for full-size packets. */
    public static GuaranteesUnderFaults of(Subnet subnet) {
        return new GuaranteesUnderFaults(subnet, SubnetTables.ofFullSize(subnet), Map.of());
    }

    /** The first that a state breaks, in words. */
    public Optional<String> breach(FaultSchedule.State state) {
        NetworkCondition condition = state.condition();
        Optional<SubnetRoutes> routes = subnet.routes()
                .map(intact -> intact.without(condition.cutLinks().toArray(), condition.remains()));
        List<Qos.Level> levels = subnet.qos().levels();
        return Stream.<Supplier<Stream<String>>>of(
                        () -> levels.stream().flatMap(level -> lostBandwidth(level, condition)),
                        () -> levels.stream()
                                .flatMap(level ->
                                        routes.flatMap(left -> missedDeadline(level, left, condition)).stream()),
                        () -> reserved.keySet().stream()
                                .filter(connection ->
                                        connection.isActive(state.last().fault().time(), state.until()))
                                .flatMap(connection -> lostReservation(connection, routes.orElseThrow(), condition)))
                .flatMap(Supplier::get)
                .findFirst();
    }

    private Stream<String> lostBandwidth(Qos.Level level, NetworkCondition condition) {
        double needed = subnetTables.needs().get(level.lane()).rate();
        IntToDoubleFunction rate = port -> subnetTables.rateAt(port, level.lane(), condition.share(port));
        return condition
                .degradedPorts()
                .filter(port -> level.bandwidth() > 0 && rate.applyAsDouble(port) * LaneGuarantees.SLACK < needed)
                .mapToObj(port -> "the lane of `%s` needs %s, but gets %s of %s"
                        .formatted(
                                level.name(),
                                DataRates.format(needed),
                                DataRates.format(rate.applyAsDouble(port)),
                                network.linkName(port)));
    }

    private Optional<String> missedDeadline(Qos.Level level, SubnetRoutes routes, NetworkCondition condition) {
        double delay =
                Double.isFinite(level.deadline()) ? subnetTables.worstDelay(level.lane(), routes, condition::share) : 0;
        return Optional.of(delay)
                .filter(longest -> longest > level.deadline() * LaneGuarantees.SLACK)
                .map(longest -> "`%s` can take %s on its longest route, but its deadline is %s"
                        .formatted(
                                level.name(),
                                Clock.PICOSECONDS.format(longest),
                                Clock.PICOSECONDS.format(level.deadline())));
    }

    private Stream<String> lostReservation(TrafficDemand connection, SubnetRoutes routes, NetworkCondition condition) {
        double[] granted = requireNonNull(reserved.get(connection));
        double[] loads = connection.loads(
                routes.walks(connection, ReservationAdmission.WALK_BUDGET).alwaysWalkingTables(),
                source -> connection.reserved(),
                true);
        return IntStream.range(0, loads.length)
                .filter(port -> loads[port] > granted[port] * LaneGuarantees.SLACK
                        || (loads[port] > 0 && condition.share(port) < 1))
                .mapToObj(port -> "`%s` needs %s of %s, where its reservation %s"
                        .formatted(
                                connection.name(),
                                DataRates.format(loads[port]),
                                network.linkName(port),
                                condition.share(port) < 1
                                        ? "counts on the full rate"
                                        : "holds " + DataRates.format(granted[port])));
    }
}
