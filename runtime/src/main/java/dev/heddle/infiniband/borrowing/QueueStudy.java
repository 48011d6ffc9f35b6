package dev.heddle.infiniband.borrowing;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.workload.traffic.GeneralisedExponential;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@code queue} at one sweep point. Its time has no unit. */
public final class QueueStudy {
    private static final ValueType<Double> RATE = QuantityTypes.real(1e-9, 1e9, Unit.NONE);
    private static final double USUAL_ARRIVALS = 1e6;
    private static final double MAX_EVENTS = 1e10;
    private static final double WARMUP_SHARE = 0.05;
    private static final int BATCHES = 32;

    private static final Parameter<Double> ARRIVAL_RATE =
            Parameter.required("arrival_rate", RATE, "Packets per unit of time.");
    private static final Parameter<GeneralisedExponential> ARRIVAL_SCV = Parameter.of(
            "arrival_scv",
            GeneralisedExponential.SCV,
            Quantity.of(1),
            "The squared coefficient of variation of the gaps; 1 is Poisson, and more comes in batches.");
    private static final Parameter<List<Double>> SERVICE_RATES = Parameter.required(
            "service_rates",
            ValueTypes.nonEmptyList(RATE),
            "Packets served per unit of time with one lane, with two, and so on.");
    private static final Parameter<GeneralisedExponential> SERVICE_SCV = Parameter.of(
            "service_scv",
            GeneralisedExponential.SCV,
            Quantity.of(1),
            "The squared coefficient of variation of the service time.");
    private static final Parameter<Integer> CAPACITY = Parameter.required(
            "capacity",
            QuantityTypes.count(1, 1000, Unit.PACKETS),
            "What each lane holds, the packet in service included.");
    private static final Parameter<BorrowingThreshold> THRESHOLD = Parameter.of(
            "threshold",
            BorrowingThreshold.ALL,
            Value.Term.of("none"),
            "When the queue borrows. With `none` it has one lane and the first rate.");
    private static final Parameter<Method> METHOD =
            Parameter.of("method", ValueTypes.choice(Method.class), Value.Term.of("exact"), "How to solve it.");
    private static final Parameter<Double> MEASURE = Parameter.optional(
            "measure",
            QuantityTypes.real(1e-9, 1e18, Unit.NONE),
            "The time simulated, after a warm-up of a twentieth of it; that of a million arrivals if left out.");

    public static final Schema PROPERTIES = Schema.of(
            "a queue", ARRIVAL_RATE, ARRIVAL_SCV, SERVICE_RATES, SERVICE_SCV, CAPACITY, THRESHOLD, METHOD, MEASURE);

    private final BorrowingQueueModel queue;
    private final Method method;
    private final double measure;

    /** What the simulation found, in all and in each of its batches, and what an analytic method did. */
    public record Solution(QueueFigures simulated, List<QueueFigures> batches, Optional<QueueFigures> analytic) {}

    private enum Method {
        EXACT,
        MAXIMUM_ENTROPY,
        SIMULATION
    }

    public QueueStudy(Settings settings, ProblemSite site) {
        queue = new BorrowingQueueModel(
                settings.get(ARRIVAL_RATE),
                settings.get(ARRIVAL_SCV),
                settings.get(SERVICE_RATES),
                settings.get(SERVICE_SCV),
                settings.get(CAPACITY),
                settings.get(THRESHOLD));
        method = settings.get(METHOD);
        measure = settings.find(MEASURE).orElse(USUAL_ARRIVALS / queue.arrivalRate());
        if (queue.serviceRates().size() > InfiniBandStandard.MANAGEMENT_LANE) {
            throw SERVICE_RATES
                    .in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            "a port has at most " + InfiniBandStandard.MANAGEMENT_LANE
                                    + " lanes, and so a queue as many rates",
                            "");
        }
        queue.threshold()
                .check(
                        queue.buffer(),
                        queue.serviceRates().size() - 1,
                        "give a service rate for two lanes as well",
                        THRESHOLD.in(site));
        if (queue.threshold().hysteresis() && method != Method.SIMULATION) {
            throw THRESHOLD
                    .in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "the analytic methods cannot solve a queue with `hysteresis`",
                            "write `method = simulation`");
        }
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
    public Solution solve(long seed) {
        QueueSimulation simulation = new QueueSimulation(queue, seed);
        simulation.advance(WARMUP_SHARE * measure);
        QueueFigures[] batches = new QueueFigures[BATCHES];
        double[] arrived = new double[BATCHES];
        for (int i = 0; i < BATCHES; i++) {
            batches[i] = simulation.advance(measure / BATCHES);
            arrived[i] = (double) simulation.arrived();
        }
        QueueFigures mean =
                Stream.of(batches).reduce(QueueFigures.ZERO, (sum, batch) -> sum.plus(1.0 / BATCHES, batch));
        // Blocking is a share of packets, so a batch counts by its arrivals.
        double blocking = IntStream.range(0, BATCHES)
                        .filter(i -> arrived[i] > 0)
                        .mapToDouble(i -> batches[i].blocking() * arrived[i])
                        .sum()
                / DoubleStream.of(arrived).sum();
        QueueFigures simulated = new QueueFigures(mean.meanLength(), blocking, mean.borrows(), mean.lanesBorrowed());
        return new Solution(
                simulated,
                List.of(batches),
                method == Method.SIMULATION
                        ? Optional.empty()
                        : Optional.of(StationaryDistribution.solve(queue, method == Method.EXACT)));
    }
}
