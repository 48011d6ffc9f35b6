package dev.heddle.workload.traffic;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Endpoints;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/** Traffic made by a pattern, an arrival process and a mix of sizes. */
public final class SyntheticWorkload extends Workload {
    /** In cycles or nanoseconds. */
    private static final double LONGEST_BATCH = 1e9;

    private static final String MIX = "The size of a packet, or a weighted mix such as ";

    public static final Parameter<TrafficPattern> PATTERN =
            Parameter.of("pattern", PatternCatalog.ALL, Value.Term.of("uniform"), "Where packets go.");
    public static final Parameter<Double> LOAD = Parameter.required(
            "load", QuantityTypes.real(0, 1, Unit.NONE), "What each source offers, as a share of its link's rate.");
    public static final Parameter<Double> RATE = Parameter.optional(
            "rate", DataRates.ANY, "What each source offers on the wire, headers included. Give this or `load`.");
    public static final Parameter<List<Map.Entry<Integer, Double>>> PACKET = Parameter.of(
            "packet",
            mix(SourceContext.MAX_FLITS, Unit.FLITS),
            Quantity.of(1, Unit.FLITS),
            MIX + "`[1 flit: 3, 8 flits: 1]`.");
    public static final Parameter<List<Map.Entry<Integer, Double>>> PAYLOAD = Parameter.optional(
            PACKET.name(),
            mix(1 << 30, Unit.BYTES),
            MIX + "`[256 B: 3, 4 KiB: 1]`, without headers; the MTU if left out.");
    public static final Parameter<ArrivalProcess> ARRIVALS = Parameter.of(
            "arrivals", ArrivalProcessCatalog.ALL, Value.Term.of("bernoulli"), "When packets are created.");
    public static final Parameter<Value> FROM = Parameter.optional(
            "from",
            Endpoints.SELECTION,
            "The hosts that send, each from all its endpoints, or single endpoints; all if left out.");
    public static final Parameter<Long> START = Parameter.optional(
            "start", QuantityTypes.time(0), "When the sources begin, counted from time 0; at once if left out.");
    public static final Parameter<Long> STOP =
            Parameter.optional("stop", QuantityTypes.time(1), "When the sources stop; never if left out.");
    public static final Parameter<Integer> SOURCE_QUEUE = Parameter.optional(
            "source_queue",
            QuantityTypes.count(1, 1 << 20, Unit.PACKETS),
            "The packets that may wait at each source for the fabric to take them; more are blocked. Any number if left out.");

    public static final Parameter<Integer> OUTSTANDING = Parameter.optional(
            "outstanding",
            QuantityTypes.count(1, 1 << 20, Unit.PACKETS),
            "A source pauses while so many of its packets have not arrived or, if another traffic `answers` them, have no reply yet.");

    public static final Parameter<Integer> BATCH = Parameter.optional(
            "batch",
            QuantityTypes.count(1, 1 << 30, Unit.PACKETS),
            "Each source creates so many packets, and then stops.");

    public static final Schema IN_FLITS = Schema.of(
            "a traffic", PATTERN, LOAD, PACKET, ARRIVALS, FROM, START, STOP, SOURCE_QUEUE, OUTSTANDING, BATCH);
    public static final Schema IN_BYTES = Schema.of(
            "a traffic",
            PATTERN,
            LOAD.withoutDefault(),
            RATE,
            PAYLOAD,
            ARRIVALS.withDefault(Value.Term.of("poisson")),
            FROM,
            START,
            STOP,
            SOURCE_QUEUE,
            OUTSTANDING,
            BATCH);

    private final int[] senders;
    private final DestinationDistribution destinations;
    private final WeightedChoice sizes;
    private final ArrivalProcess arrivals;
    private final IntToDoubleFunction offered;
    private final long start;
    private final long stop;
    private final int queueLimit;
    private final int outstanding;
    private final int batch;

    public SyntheticWorkload(
            Settings settings, Topology topology, Network network, SourceContext sourceContext, ProblemSite site) {
        senders = settings.find(FROM)
                .map(from -> IntStream.of(network.endpointNames().select(from, FROM.in(site)))
                        .sorted())
                .orElse(IntStream.range(0, network.endpoints()))
                .toArray();
        destinations = settings.get(PATTERN).fit(topology, network, PATTERN.in(site));
        sizes = sizes(settings, sourceContext, PACKET.in(site));
        arrivals = settings.get(ARRIVALS);
        offered = offered(settings, sourceContext, site);
        start = settings.find(START).orElse(0L);
        stop = settings.find(STOP).orElse(ArrivalProcess.NEVER);
        queueLimit = settings.find(SOURCE_QUEUE).orElse(UNBOUNDED);
        outstanding = settings.find(OUTSTANDING).orElse(UNBOUNDED);
        batch = settings.find(BATCH).orElse(UNBOUNDED);
        if (queueLimit != UNBOUNDED && outstanding != UNBOUNDED) {
            throw SOURCE_QUEUE
                    .in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "`outstanding` already bounds the packets that wait at a source",
                            "remove `source_queue`");
        }
        if (batch != UNBOUNDED
                && (settings.has(STOP)
                        || batchTime()
                                > LONGEST_BATCH * (double) sourceContext.clock().ticksPerUnit())) {
            throw BATCH.in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            settings.has(STOP)
                                    ? "a traffic has a `batch` or a `stop`, not both"
                                    : "at this load, the batch would take too long to create",
                            "");
        }
        if (stop <= start) {
            throw STOP.in(site).reject(Rule.OUT_OF_RANGE, "`stop` must come after `start`", "");
        }
        double peak = packetsPerTick(senders[0]) * arrivals.peakFactor();
        if (peak > 1 + 1e-9) {
            throw ARRIVALS.in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            String.format(
                                    Locale.ROOT,
                                    "bursts would need %.3g packets per %s to reach this load, but a source creates at most one",
                                    peak,
                                    sourceContext.clock() == Clock.CYCLES ? "cycle" : "picosecond"),
                            "lengthen the bursts or lower the load");
        }
    }

    /** The same traffic at a multiple of its load. */
    public SyntheticWorkload(SyntheticWorkload original, double factor) {
        senders = original.senders;
        destinations = original.destinations;
        sizes = original.sizes;
        arrivals = original.arrivals;
        offered = endpoint -> factor * original.offered(endpoint);
        start = original.start;
        stop = original.stop;
        queueLimit = original.queueLimit;
        outstanding = original.outstanding;
        batch = original.batch;
    }

    /** {@link #UNBOUNDED} for any number. */
    public int outstanding() {
        return outstanding;
    }

    @Override
    public boolean isClosedLoop() {
        return outstanding != UNBOUNDED;
    }

    private double batchTime() {
        return senders()
                .mapToDouble(endpoint -> batch / packetsPerTick(endpoint))
                .max()
                .orElseThrow();
    }

    @Override
    public OptionalLong end() {
        return batch == UNBOUNDED ? OptionalLong.empty() : OptionalLong.of(start + (long) Math.ceil(batchTime()));
    }

    /** The greatest factor by which its load can grow, before a link or the arrival process is full. */
    public double headroom(SourceContext sourceContext) {
        return senders()
                .mapToDouble(endpoint -> Math.min(
                        sourceContext.capacity(endpoint) / offered(endpoint),
                        1 / (packetsPerTick(endpoint) * arrivals.peakFactor())))
                .min()
                .orElseThrow();
    }

    @Override
    public boolean isSteadyThrough(MeasurementWindow window) {
        return batch == UNBOUNDED && start == 0 && stop >= window.end();
    }

    private static ValueType<List<Map.Entry<Integer, Double>>> mix(int largest, Unit unit) {
        return ValueTypes.nonEmptyList(ValueTypes.pair(
                QuantityTypes.count(1, largest, unit), WeightedChoice.WEIGHT, Optional.of(Quantity.of(1))));
    }

    public static WeightedChoice sizes(Settings settings, SourceContext sourceContext, ProblemSite site) {
        List<Map.Entry<Integer, Double>> mix = settings.find(sourceContext.clock() == Clock.CYCLES ? PACKET : PAYLOAD)
                .orElse(List.of(Map.entry(sourceContext.largestPayload(), 1.0)));
        int largest = mix.stream().mapToInt(Map.Entry::getKey).max().orElseThrow();
        if (largest > sourceContext.largestPayload()) {
            throw site.reject(
                    Rule.PACKET_EXCEEDS_MTU,
                    "a packet of %d B exceeds the fabric's MTU of %d B"
                            .formatted(largest, sourceContext.largestPayload()),
                    "send smaller packets, or raise `mtu`");
        }
        return new WeightedChoice(
                mix.stream()
                        .mapToInt(size -> size.getKey() + sourceContext.overhead())
                        .toArray(),
                mix.stream().map(Map.Entry::getValue).toList());
    }

    private static IntToDoubleFunction offered(Settings settings, SourceContext sourceContext, ProblemSite site) {
        if (settings.has(LOAD) && settings.has(RATE)) {
            throw RATE.in(site).reject(Rule.CONFLICTING_PROPERTIES, "a traffic has a `load` or a `rate`, not both", "");
        }
        if (settings.has(LOAD)) {
            double load = settings.get(LOAD);
            return endpoint -> load * sourceContext.capacity(endpoint);
        }
        double rate = settings.find(RATE)
                .orElseThrow(() -> site.reject(
                        Rule.MISSING_PROPERTY,
                        "a traffic needs `rate` or `load`",
                        "add `rate = 10 Gbps`, for each source"));
        return endpoint -> rate;
    }

    private double packetsPerTick(int endpoint) {
        return offered(endpoint) / sizes.mean();
    }

    /** The size that a sender creates per tick, on average, between start and stop. */
    public double offered(int endpoint) {
        return offered.applyAsDouble(endpoint);
    }

    public DestinationDistribution destinations() {
        return destinations;
    }

    public long start() {
        return start;
    }

    /** {@link ArrivalProcess#NEVER} if it does not. */
    public long stop() {
        return stop;
    }

    @Override
    public IntStream senders() {
        return IntStream.of(senders);
    }

    /** The senders, grouped so that those of a group have the same destinations with the same shares. */
    public Collection<List<Integer>> sendersAlike() {
        return senders()
                .boxed()
                .collect(Collectors.groupingBy(destinations.group()::applyAsInt, TreeMap::new, Collectors.toList()))
                .values();
    }

    @Override
    public Stream<Flows> flows() {
        return sendersAlike().stream()
                .map(sources -> new Flows(
                        sources,
                        IntStream.of(destinations.targets().apply(sources.get(0)))
                                .boxed()
                                .toList()));
    }

    @Override
    public IntStream sizes() {
        return sizes.options();
    }

    @Override
    public void checkAgainst(MeasurementWindow window, ProblemSite site) {
        if (start >= window.end()) {
            START.in(site)
                    .report(
                            Rule.OUTSIDE_WINDOW,
                            "this traffic starts only when the measurement is over",
                            "lengthen `measure`");
        } else if (stop <= window.start()) {
            STOP.in(site)
                    .report(
                            Rule.OUTSIDE_WINDOW,
                            "this traffic stops before the measurement begins",
                            "shorten `warmup`; times count from 0, warm-up included");
        } else if (batch != UNBOUNDED && (start < window.start() || end().orElseThrow() > window.end())) {
            BATCH.in(site)
                    .report(
                            Rule.OUTSIDE_WINDOW,
                            "some of this batch's packets fall outside the window, and are not measured",
                            start < window.start()
                                    ? "shorten `warmup`, or `start` later"
                                    : "lengthen `measure`, or leave it out");
        }
    }

    @Override
    public int queueLimit() {
        return queueLimit;
    }

    @Override
    public PacketStream open(int endpoint, long horizon, UniformRandomProvider random) {
        double rate = packetsPerTick(endpoint);
        LongSupplier times = rate > 0 ? arrivals.start(rate, horizon, random) : () -> ArrivalProcess.NEVER;
        return new PacketStream() {
            private long left = batch == UNBOUNDED ? Long.MAX_VALUE : batch;

            @Override
            public void advance() {
                long due = start + times.getAsLong();
                time = due < stop && left-- > 0 ? due : ArrivalProcess.NEVER;
                destination = destinations.picker().pick(endpoint, random);
                size = sizes.pick(random);
            }

            @Override
            public double meanGap() {
                return batch == UNBOUNDED ? 1 / rate : Double.POSITIVE_INFINITY;
            }
        };
    }

    @Override
    public boolean sendsTo(int endpoint) {
        return senders().anyMatch(source -> destinations.share().of(source, endpoint) > 0);
    }
}
