package dev.heddle.capacity;

import static java.util.Objects.requireNonNull;

import dev.heddle.fault.Condition;
import dev.heddle.fault.Schedule;
import dev.heddle.metric.Clock;
import dev.heddle.metric.Rates;
import dev.heddle.qos.Prospects;
import dev.heddle.qos.Qos;
import dev.heddle.topology.Network;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether what a subnet promises still holds after faults. Its arbitration tables stay as they were. */
public final class Guarantees {
    private final Subnet subnet;
    private final Network network;
    private final Provision provision;
    private final Map<Connection, double[]> reserved;

    /** For each accepted reservation, what it was granted at each port. */
    Guarantees(Subnet subnet, Provision provision, Map<Connection, double[]> reserved) {
        this.subnet = subnet;
        this.network = subnet.network();
        this.provision = provision;
        this.reserved = reserved;
    }

    /** Those of the levels, for full-size packets. */
    public static Guarantees of(Subnet subnet) {
        return new Guarantees(subnet, Provision.ofFullSize(subnet), Map.of());
    }

    /** The first that a state breaks, in words. */
    public Optional<String> breach(Schedule.State state) {
        Condition condition = state.condition();
        Optional<Routes> routes = subnet.routes().map(intact -> intact.in(condition));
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

    private Stream<String> lostBandwidth(Qos.Level level, Condition condition) {
        double needed = provision.needs().get(level.lane()).rate();
        IntToDoubleFunction rate = port -> provision.rateAt(port, level.lane(), condition.share(port));
        return condition
                .degradedPorts()
                .filter(port -> level.bandwidth() > 0 && rate.applyAsDouble(port) * Prospects.SLACK < needed)
                .mapToObj(port -> "the lane of `%s` needs %s, but gets %s of %s"
                        .formatted(
                                level.name(),
                                Rates.format(needed),
                                Rates.format(rate.applyAsDouble(port)),
                                network.linkName(port)));
    }

    private Optional<String> missedDeadline(Qos.Level level, Routes routes, Condition condition) {
        double delay =
                Double.isFinite(level.deadline()) ? provision.worstDelay(level.lane(), routes, condition::share) : 0;
        return Optional.of(delay)
                .filter(longest -> longest > level.deadline() * Prospects.SLACK)
                .map(longest -> "`%s` can take %s on its longest route, but its deadline is %s"
                        .formatted(
                                level.name(),
                                Clock.PICOSECONDS.format(longest),
                                Clock.PICOSECONDS.format(level.deadline())));
    }

    private Stream<String> lostReservation(Connection connection, Routes routes, Condition condition) {
        double[] granted = requireNonNull(reserved.get(connection));
        double[] loads = connection.loads(routes.walks(Admission.WALK_BUDGET), source -> connection.reserved(), true);
        return IntStream.range(0, loads.length)
                .filter(port ->
                        loads[port] > granted[port] * Prospects.SLACK || (loads[port] > 0 && condition.share(port) < 1))
                .mapToObj(port -> "`%s` needs %s of %s, where its reservation %s"
                        .formatted(
                                connection.name(),
                                Rates.format(loads[port]),
                                network.linkName(port),
                                condition.share(port) < 1
                                        ? "counts on the full rate"
                                        : "holds " + Rates.format(granted[port])));
    }
}
