package dev.heddle.metric;

import static dev.heddle.metric.Metric.Kind.PACKETS;
import static dev.heddle.metric.Metric.Kind.RATIO;
import static dev.heddle.metric.Metric.Kind.TIME;

import dev.heddle.catalog.DataRates;
import dev.heddle.value.Clock;
import dev.heddle.workload.traffic.DropCause;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The metrics of an experiment, and of each traffic in it. */
public final class TrafficMetrics {
    private static final List<Formula> FORMULAS = List.of(
            time(
                    "latency.mean",
                    "From a packet's creation to the arrival of its end, the wait at the source included.",
                    LatencySamples::meanLatency),
            time("latency.p50", "The median latency.", samples -> samples.percentile(50)),
            time("latency.p99", "The 99th percentile of latency.", samples -> samples.percentile(99)),
            time("latency.p999", "The 99.9th percentile of latency.", samples -> samples.percentile(99.9)),
            time("latency.max", "The longest latency.", samples -> samples.percentile(100)),
            time("network_latency.mean", "Latency without the wait at the source.", LatencySamples::meanNetworkLatency),
            ratio(
                    "offered",
                    "What the sources created in the window, as a share of their link rate.",
                    group -> group.sum(counts -> counts.windowOfferedSize) / group.capacity),
            ratio(
                    "accepted",
                    "What arrived in the window, as a share of the sources' link rate.",
                    group -> group.sum(counts -> counts.windowAcceptedSize) / group.capacity),
            ratio("hops.mean", "Switches visited.", group -> group.samples.meanHops()),
            ratio(
                    "blocking",
                    "The share of the window's packets that found their source's queue full.",
                    group -> group.sum(counts -> counts.windowBlocked) / group.sum(counts -> counts.windowCreated)),
            ratio(
                    "out_of_order",
                    "The share of the packets that arrived in the window after a later one from the same source. A flit fabric has a value only with an adaptive routing or faults.",
                    group ->
                            group.sum(counts -> counts.windowOvertaken) / group.sum(counts -> counts.windowOrderKnown)),
            packets("packets.created", "Over the whole run, warm-up included.", counts -> counts.created),
            packets("packets.delivered", "Over the whole run.", counts -> counts.delivered),
            packets(
                    "packets.dropped",
                    "Over the whole run; the sum of the next three.",
                    counts -> LongStream.of(counts.dropped).sum()),
            dropped(DropCause.BLOCKED),
            dropped(DropCause.UNREACHABLE),
            dropped(DropCause.CUT),
            packets(
                    "packets.in_flight",
                    "In the fabric or queued at a source when the run ended.",
                    counts -> counts.inFlight));

    private static final Formula THROUGHPUT = new Formula(
            new Metric(
                    "throughput",
                    Metric.Kind.RATE,
                    "On an InfiniBand fabric: what arrived in the window from all sources, in Gbps on the wire."),
            group -> DataRates.gigabits(group.sum(counts -> counts.windowAcceptedSize) / group.length));

    private static final Metric ROUND_TRIP = new Metric(
            "round_trip.mean",
            TIME,
            "From a request's creation to the arrival of its reply, for the replies that arrive in the window.");
    private static final Metric LONG_ROUND_TRIP = new Metric("round_trip.p99", TIME, "The 99th percentile of that.");

    public static final List<Metric> OF_REPLIES = List.of(ROUND_TRIP, LONG_ROUND_TRIP);

    private static final List<Double> PERCENTILES =
            List.of(0.0, 10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9, 99.99, 100.0);

    private final List<TrafficCounters> trafficCounters;
    private final LatencySamples samples = new LatencySamples(0);
    private final double length;
    private final double capacity;
    private final Clock clock;

    private record Formula(Metric metric, ToDoubleFunction<TrafficMetrics> value) {}

    /**
     * @param length of the window
     * @param linkRates what the sources' links together carry per tick
     * @param drained whether the window's packets all arrived; if not, latencies are of those that arrived within it
     */
    public TrafficMetrics(
            List<TrafficCounters> trafficCounters, double length, double linkRates, boolean drained, Clock clock) {
        this.trafficCounters = trafficCounters;
        this.length = length;
        this.capacity = length * linkRates;
        this.clock = clock;
        trafficCounters.forEach(counters -> counters.samples(drained).forEach(samples::addAll));
    }

    public static List<Metric> of(Clock clock) {
        return formulas(clock).map(Formula::metric).toList();
    }

    private static Stream<Formula> formulas(Clock clock) {
        return Stream.concat(FORMULAS.stream(), clock == Clock.CYCLES ? Stream.empty() : Stream.of(THROUGHPUT));
    }

    public void report(String prefix, MetricValues values) {
        formulas(clock)
                .forEach(formula ->
                        values.put(prefix, formula.metric(), formula.value().applyAsDouble(this)));
    }

    public static void reportRoundTrips(TrafficCounters replies, Clock clock, String prefix, MetricValues values) {
        values.put(prefix, ROUND_TRIP, clock.inUnits(replies.roundTrips().meanLatency()));
        values.put(prefix, LONG_ROUND_TRIP, clock.inUnits(replies.roundTrips().percentile(99)));
    }

    /** Nothing if no packet arrived. */
    public void reportDistribution(String prefix, MetricValues values) {
        if (!Double.isNaN(samples.meanLatency())) {
            values.putCurve(
                    MetricValues.Curves.DISTRIBUTIONS,
                    prefix + "latency",
                    PERCENTILES.stream()
                            .map(percent ->
                                    new BoundedSeries.Point(percent, clock.inUnits(samples.percentile(percent))))
                            .toList());
        }
    }

    private double sum(ToLongFunction<TrafficCounters.Counts> count) {
        return (double) trafficCounters.stream()
                .map(TrafficCounters::counts)
                .mapToLong(count)
                .sum();
    }

    private static Formula time(String name, String summary, ToDoubleFunction<LatencySamples> ticks) {
        return new Formula(
                new Metric(name, TIME, summary), group -> group.clock.inUnits(ticks.applyAsDouble(group.samples)));
    }

    private static Formula ratio(String name, String summary, ToDoubleFunction<TrafficMetrics> value) {
        return new Formula(new Metric(name, RATIO, summary), value);
    }

    private static Formula packets(String name, String summary, ToLongFunction<TrafficCounters.Counts> count) {
        return new Formula(new Metric(name, PACKETS, summary), group -> group.sum(count));
    }

    private static Formula dropped(DropCause cause) {
        Metric metric = new Metric(
                "packets.dropped." + cause.name().toLowerCase(Locale.ROOT), Metric.Kind.PACKETS, cause.summary());
        return new Formula(metric, group -> group.sum(counts -> counts.dropped[cause.index()]));
    }
}
