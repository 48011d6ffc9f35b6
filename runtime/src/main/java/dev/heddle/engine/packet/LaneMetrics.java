package dev.heddle.engine.packet;

import static dev.heddle.metric.Metric.Kind.COUNT;
import static dev.heddle.metric.Metric.Kind.RATIO;

import dev.heddle.engine.packet.port.BorrowedLanes;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.infiniband.borrowing.BorrowingThreshold;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.metric.BoundedSeries;
import dev.heddle.metric.Metric;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.metric.MetricValues;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The metrics of lanes. Backlogs and thresholds are in full-size packets, at the port where the lane's backlog is highest. */
public final class LaneMetrics {

    private static final Metric BACKLOG = new Metric(
            "backlog.mean",
            RATIO,
            "The full-size packets that wait on the lane, at the port where that mean is highest.");
    private static final Metric PEAK = new Metric("backlog.max", RATIO, "The most that waited at any port.");
    private static final Metric THRESHOLD = new Metric(
            "threshold.mean",
            RATIO,
            "The lane's threshold at the port of `backlog.mean`; no value if it never borrows.");
    private static final Metric BORROWS = new Metric(
            "borrows",
            COUNT,
            "How often a shared lane was taken in the window, over all ports: the cost of borrowing.");
    private static final Metric BORROWED =
            new Metric("lanes_borrowed.mean", RATIO, "The mean number of shared lanes on loan, over all ports.");
    private static final Metric TABLE_CHANGES = new Metric(
            "table_changes", COUNT, "How often a reservation rewrote the tables of a port, over the whole run.");

    public static final List<Metric> OF_LANE = List.of(BACKLOG, PEAK, THRESHOLD, BORROWS, BORROWED);
    public static final List<Metric> OF_FABRIC = List.of(BORROWS, BORROWED, TABLE_CHANGES);

    private final PacketEngine engine;
    private final Qos qos;
    private final PortTable ports;
    private final int[] linkedPorts;
    private final BoundedSeries lowestThreshold;
    private final long now;
    private final double length;

    LaneMetrics(PacketEngine engine, BoundedSeries lowestThreshold, long now, double length) {
        this.engine = engine;
        this.lowestThreshold = lowestThreshold;
        this.now = now;
        this.length = length;
        qos = engine.subnet.qos;
        ports = engine.subnet.ports;
        linkedPorts = engine.subnet.hardware.network().linkedPorts().toArray();
    }

    /** The lanes that are reported: those that carry a level. */
    public static IntStream lanes(Qos qos) {
        return qos.levels().stream().mapToInt(Qos.Level::lane).distinct().sorted();
    }

    void report(long tableChanges, MetricValues values) {
        values.put(
                "",
                BORROWS,
                IntStream.range(0, ports.lanes()).mapToDouble(this::borrows).sum());
        values.put("", BORROWED, lanes(qos).mapToDouble(this::borrowed).sum());
        values.put("", TABLE_CHANGES, (double) tableChanges);
        lanes(qos).forEach(lane -> report(lane, values));
    }

    private void report(int lane, MetricValues values) {
        String prefix = MetricPrefixes.of(qos.lanes().get(lane));
        BorrowingThreshold policy = qos.lanes().get(lane).threshold();
        int fullBlocks = engine.subnet.hardware.fullBlocks();
        ToDoubleFunction<Integer> area = port -> ports.backlogs.area(ports.backlogOf(port, lane), now);
        Optional<Integer> busiest = IntStream.of(linkedPorts).boxed().max(Comparator.comparingDouble(area));
        int peak = IntStream.of(linkedPorts)
                .map(port -> ports.backlogs.peak(ports.backlogOf(port, lane), now))
                .max()
                .orElse(0);
        values.put(prefix, BACKLOG, busiest.map(area::applyAsDouble).orElse(0.0) / length / fullBlocks);
        values.put(prefix, PEAK, (double) peak / fullBlocks);
        values.put(
                prefix,
                THRESHOLD,
                busiest.filter(port -> policy.borrows())
                        .flatMap(this::borrowedLanes)
                        .map(at -> at.thresholds.area(lane, now) / length)
                        .orElse(Double.NaN));
        values.put(prefix, BORROWS, borrows(lane));
        values.put(prefix, BORROWED, borrowed(lane));
        if (policy.borrows()) {
            List<BoundedSeries.Point> later = policy.isDynamic() ? lowestThreshold.points() : List.of();
            values.putSeries(
                    prefix + "threshold",
                    Stream.concat(Stream.of(new BoundedSeries.Point(0, policy.initial())), later.stream())
                            .toList());
        }
    }

    private Optional<BorrowedLanes> borrowedLanes(int port) {
        return Optional.ofNullable(engine.regionOfPort(port).borrowing.at(port));
    }

    private double borrows(int lane) {
        return engine.regions.stream()
                .mapToDouble(region -> (double) region.borrowing.borrows(lane))
                .sum();
    }

    private double borrowed(int lane) {
        return IntStream.of(linkedPorts)
                        .mapToObj(this::borrowedLanes)
                        .flatMap(Optional::stream)
                        .mapToDouble(at -> at.holdings.area(lane, now))
                        .sum()
                / length;
    }
}
