package dev.heddle.queue;

import static dev.heddle.metric.Metric.Kind.RATIO;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.Type;
import dev.heddle.catalog.Types;
import dev.heddle.metric.Estimate;
import dev.heddle.metric.Metric;
import dev.heddle.metric.Readings;
import dev.heddle.qos.QosSchema;
import dev.heddle.qos.Threshold;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.traffic.GeDistribution;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@code queue} at one sweep point. Its time has no unit. */
public final class QueueStudy {
    private static final Type<Double> RATE = Amounts.real(1e-9, 1e9, Unit.NONE);
    private static final double USUAL_ARRIVALS = 1e6;
    private static final double MAX_EVENTS = 1e10;
    private static final double WARMUP_SHARE = 0.05;
    private static final int BATCHES = 32;

    private static final Parameter<Double> ARRIVAL_RATE =
            Parameter.required("arrival_rate", RATE, "Packets per unit of time.");
    private static final Parameter<GeDistribution> ARRIVAL_SCV = Parameter.of(
            "arrival_scv",
            GeDistribution.SCV,
            Quantity.of(1),
            "The squared coefficient of variation of the gaps; 1 is Poisson, and more comes in batches.");
    private static final Parameter<List<Double>> SERVICE_RATES = Parameter.required(
            "service_rates",
            Types.nonEmptyList(RATE),
            "Packets served per unit of time with one lane, with two, and so on.");
    private static final Parameter<GeDistribution> SERVICE_SCV = Parameter.of(
            "service_scv",
            GeDistribution.SCV,
            Quantity.of(1),
            "The squared coefficient of variation of the service time.");
    private static final Parameter<Integer> CAPACITY = Parameter.required(
            "capacity", Amounts.count(1, 1000, Unit.PACKETS), "What each lane holds, the packet in service included.");
    private static final Parameter<Threshold> THRESHOLD = Parameter.of(
            "threshold",
            Threshold.ALL,
            Value.Term.of("none"),
            "When the queue borrows. With `none` it has one lane and the first rate.");
    private static final Parameter<Method> METHOD =
            Parameter.of("method", Types.choice(Method.class), Value.Term.of("exact"), "How to solve it.");
    private static final Parameter<Double> MEASURE = Parameter.optional(
            "measure",
            Amounts.real(1e-9, 1e18, Unit.NONE),
            "The time simulated, after a warm-up of a twentieth of it; that of a million arrivals if left out.");

    public static final Schema PROPERTIES = Schema.of(
            "a queue", ARRIVAL_RATE, ARRIVAL_SCV, SERVICE_RATES, SERVICE_SCV, CAPACITY, THRESHOLD, METHOD, MEASURE);

    private static final Metric MEAN =
            new Metric("queue.mean", RATIO, "The mean number of packets, the one in service included.");
    private static final Metric BLOCKING = new Metric("blocking", RATIO, "The share of packets that do not fit.");
    private static final Metric BORROWS =
            new Metric("borrows", RATIO, "Lanes taken per unit of time: the cost of borrowing.");
    private static final Metric BORROWED =
            new Metric("lanes_borrowed.mean", RATIO, "The mean number of lanes on loan.");
    private static final Metric MEAN_ERROR = new Metric(
            "queue.error", RATIO, "Of an analytic method: the difference from the simulated mean, as a share of that.");
    private static final Metric BLOCKING_ERROR = new Metric("blocking.error", RATIO, "The same for blocking.");
    private static final Metric MEAN_INTERVAL = new Metric(
            "queue.ci95",
            RATIO,
            "Of a simulation: half the width of the mean's 95% confidence interval, from 32 batches.");
    private static final Metric BLOCKING_INTERVAL = new Metric("blocking.ci95", RATIO, "The same for blocking.");

    public static final List<Metric> METRICS =
            List.of(MEAN, BLOCKING, BORROWS, BORROWED, MEAN_ERROR, BLOCKING_ERROR, MEAN_INTERVAL, BLOCKING_INTERVAL);

    private final LaneQueue queue;
    private final Method method;
    private final double measure;

    private enum Method {
        EXACT,
        MAXIMUM_ENTROPY,
        SIMULATION
    }

    public QueueStudy(Settings settings, Site site) {
        queue = new LaneQueue(
                settings.get(ARRIVAL_RATE),
                settings.get(ARRIVAL_SCV),
                settings.get(SERVICE_RATES),
                settings.get(SERVICE_SCV),
                settings.get(CAPACITY),
                settings.get(THRESHOLD));
        method = settings.get(METHOD);
        measure = settings.find(MEASURE).orElse(USUAL_ARRIVALS / queue.arrivalRate());
        if (queue.serviceRates().size() > QosSchema.MANAGEMENT_LANE) {
            throw SERVICE_RATES
                    .in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            "a port has at most " + QosSchema.MANAGEMENT_LANE + " lanes, and so a queue as many rates",
                            "");
        }
        queue.threshold()
                .check(
                        queue.buffer(),
                        queue.serviceRates().size() - 1,
                        "give a service rate for two lanes as well",
                        THRESHOLD.in(site));
        double events = measure
                * (queue.arrivalRate()
                        + (queue.threshold().isDynamic() ? 1 / queue.threshold().period() : 0));
        if (events > MAX_EVENTS) {
            throw MEASURE.in(site)
                    .reject(
                            Rule.LIMIT_EXCEEDED,
                            String.format(
                                    Locale.ROOT,
                                    "this takes %.2g arrivals and periods; the limit is %.0g",
                                    events,
                                    MAX_EVENTS),
                            "shorten `measure`");
        }
    }

    /** Whether the method is analytic, and known not to be exact for this queue. */
    public boolean isApproximate() {
        return method != Method.SIMULATION
                && (queue.threshold().isDynamic()
                        || (method == Method.MAXIMUM_ENTROPY
                                && queue.threshold().borrows()));
    }

    /** Simulates in any case, since that is the reference for the error of the other methods. */
    public Readings run(long seed) {
        QueueSimulation simulation = new QueueSimulation(queue, seed);
        simulation.advance(WARMUP_SHARE * measure);
        Figures[] batches = new Figures[BATCHES];
        double[] arrived = new double[BATCHES];
        for (int i = 0; i < BATCHES; i++) {
            batches[i] = simulation.advance(measure / BATCHES);
            arrived[i] = (double) simulation.arrived();
        }
        Figures mean = Stream.of(batches).reduce(Figures.ZERO, (sum, batch) -> sum.plus(1.0 / BATCHES, batch));
        // Blocking is a share of packets, so a batch counts by its arrivals.
        double blocking = IntStream.range(0, BATCHES)
                        .filter(i -> arrived[i] > 0)
                        .mapToDouble(i -> batches[i].blocking() * arrived[i])
                        .sum()
                / DoubleStream.of(arrived).sum();
        Figures simulated = new Figures(mean.meanLength(), blocking, mean.borrows(), mean.lanesBorrowed());
        boolean analytic = method != Method.SIMULATION;
        Figures figures = analytic ? Stationary.solve(queue, method == Method.EXACT) : simulated;
        Readings readings = new Readings();
        readings.put("", MEAN, figures.meanLength());
        readings.put("", BLOCKING, figures.blocking());
        readings.put("", BORROWS, figures.borrows());
        readings.put("", BORROWED, figures.lanesBorrowed());
        readings.put("", MEAN_ERROR, analytic ? error(simulated.meanLength(), figures.meanLength()) : Double.NaN);
        readings.put("", BLOCKING_ERROR, analytic ? error(simulated.blocking(), figures.blocking()) : Double.NaN);
        readings.put("", MEAN_INTERVAL, analytic ? Double.NaN : halfWidth(batches, Figures::meanLength));
        readings.put("", BLOCKING_INTERVAL, analytic ? Double.NaN : halfWidth(batches, Figures::blocking));
        return readings;
    }

    private static double error(double simulated, double analytic) {
        return Math.abs(simulated - analytic) / simulated;
    }

    private static double halfWidth(Figures[] batches, ToDoubleFunction<Figures> figure) {
        return Estimate.of(Stream.of(batches).mapToDouble(figure)).ci95();
    }
}
