package dev.heddle.traffic;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.Type;
import dev.heddle.catalog.Types;
import dev.heddle.metric.Clock;
import dev.heddle.metric.Rates;
import dev.heddle.metric.Window;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.topology.Topology;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Traffic made by a pattern, an arrival process and a mix of sizes. */
public final class SyntheticWorkload extends Workload {
    private static final String MIX = "The size of a packet, or a weighted mix such as ";

    public static final Parameter<TrafficPattern> PATTERN =
            Parameter.of("pattern", Patterns.ALL, Value.Term.of("uniform"), "Where packets go.");
    public static final Parameter<Double> LOAD = Parameter.required(
            "load", Amounts.real(0, 1, Unit.NONE), "What each source offers, as a share of its link's rate.");
    public static final Parameter<Double> RATE = Parameter.optional(
            "rate", Rates.ANY, "What each source offers on the wire, headers included. Give this or `load`.");
    public static final Parameter<List<Map.Entry<Integer, Double>>> PACKET = Parameter.of(
            "packet",
            mix(Medium.MAX_FLITS, Unit.FLITS),
            Quantity.of(1, Unit.FLITS),
            MIX + "`[1 flit: 3, 8 flits: 1]`.");
    public static final Parameter<List<Map.Entry<Integer, Double>>> PAYLOAD = Parameter.optional(
            PACKET.name(),
            mix(1 << 30, Unit.BYTES),
            MIX + "`[256 B: 3, 4 KiB: 1]`, without headers; the MTU if left out.");
    public static final Parameter<Arrivals> ARRIVALS =
            Parameter.of("arrivals", ArrivalProcesses.ALL, Value.Term.of("bernoulli"), "When packets are created.");
    public static final Parameter<Value> FROM =
            Parameter.optional("from", NodeNames.NODES, "The hosts that send; all if left out.");
    public static final Parameter<Long> START = Parameter.optional(
            "start", Amounts.time(0), "When the sources begin, counted from time 0; at once if left out.");
    public static final Parameter<Long> STOP =
            Parameter.optional("stop", Amounts.time(1), "When the sources stop; never if left out.");
    public static final Parameter<Integer> SOURCE_QUEUE = Parameter.optional(
            "source_queue",
            Amounts.count(1, 1 << 20, Unit.PACKETS),
            "The packets that may wait at each source for the fabric to take them; more are blocked. Any number if left out.");

    public static final Schema IN_FLITS =
            Schema.of("a traffic", PATTERN, LOAD, PACKET, ARRIVALS, FROM, START, STOP, SOURCE_QUEUE);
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
            SOURCE_QUEUE);

    private final int[] senders;
    private final Destinations destinations;
    private final Weighted sizes;
    private final Arrivals arrivals;
    private final IntToDoubleFunction offered;
    private final long start;
    private final long stop;
    private final int queueLimit;

    public SyntheticWorkload(Settings settings, Topology topology, Network network, Medium medium, Site site) {
        senders = settings.find(FROM)
                .map(from -> IntStream.of(network.hostNames().select(from, FROM.in(site)))
                        .sorted())
                .orElse(IntStream.range(0, network.hosts()))
                .toArray();
        destinations = settings.get(PATTERN).fit(topology, network, PATTERN.in(site));
        sizes = sizes(settings, medium, PACKET.in(site));
        arrivals = settings.get(ARRIVALS);
        offered = offered(settings, medium, site);
        start = settings.find(START).orElse(0L);
        stop = settings.find(STOP).orElse(Arrivals.NEVER);
        queueLimit = settings.find(SOURCE_QUEUE).orElse(Source.UNBOUNDED);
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
                                    medium.clock() == Clock.CYCLES ? "cycle" : "picosecond"),
                            "lengthen the bursts or lower the load");
        }
    }

    /** The same traffic at a multiple of its load. */
    public SyntheticWorkload(SyntheticWorkload original, double factor) {
        senders = original.senders;
        destinations = original.destinations;
        sizes = original.sizes;
        arrivals = original.arrivals;
        offered = host -> factor * original.offered(host);
        start = original.start;
        stop = original.stop;
        queueLimit = original.queueLimit;
    }

    /** The greatest factor by which its load can grow, before a link or the arrival process is full. */
    public double headroom(Medium medium) {
        return senders()
                .mapToDouble(host -> Math.min(
                        medium.capacity(host) / offered(host), 1 / (packetsPerTick(host) * arrivals.peakFactor())))
                .min()
                .orElseThrow();
    }

    @Override
    public boolean isSteadyThrough(Window window) {
        return start == 0 && stop >= window.end();
    }

    private static Type<List<Map.Entry<Integer, Double>>> mix(int largest, Unit unit) {
        return Types.nonEmptyList(
                Types.pair(Amounts.count(1, largest, unit), Weighted.WEIGHT, Optional.of(Quantity.of(1))));
    }

    private static Weighted sizes(Settings settings, Medium medium, Site site) {
        List<Map.Entry<Integer, Double>> mix = settings.find(medium.clock() == Clock.CYCLES ? PACKET : PAYLOAD)
                .orElse(List.of(Map.entry(medium.largestPayload(), 1.0)));
        int largest = mix.stream().mapToInt(Map.Entry::getKey).max().orElseThrow();
        if (largest > medium.largestPayload()) {
            throw site.reject(
                    Rule.PACKET_EXCEEDS_MTU,
                    "a packet of %d B exceeds the fabric's MTU of %d B".formatted(largest, medium.largestPayload()),
                    "send smaller packets, or raise `mtu`");
        }
        return new Weighted(
                mix.stream().mapToInt(size -> size.getKey() + medium.overhead()).toArray(),
                mix.stream().map(Map.Entry::getValue).toList());
    }

    private static IntToDoubleFunction offered(Settings settings, Medium medium, Site site) {
        if (settings.has(LOAD) && settings.has(RATE)) {
            throw RATE.in(site).reject(Rule.CONFLICTING_PROPERTIES, "a traffic has a `load` or a `rate`, not both", "");
        }
        if (settings.has(LOAD)) {
            double load = settings.get(LOAD);
            return host -> load * medium.capacity(host);
        }
        double rate = settings.find(RATE)
                .orElseThrow(() -> site.reject(
                        Rule.MISSING_PROPERTY,
                        "a traffic needs `rate` or `load`",
                        "add `rate = 10 Gbps`, for each source"));
        return host -> rate;
    }

    private double packetsPerTick(int host) {
        return offered(host) / sizes.mean();
    }

    /** The size that a sender creates per tick, on average, between start and stop. */
    public double offered(int host) {
        return offered.applyAsDouble(host);
    }

    public Destinations.Share shares() {
        return destinations.share();
    }

    public long start() {
        return start;
    }

    /** {@link Arrivals#NEVER} if it does not. */
    public long stop() {
        return stop;
    }

    @Override
    public IntStream senders() {
        return IntStream.of(senders);
    }

    @Override
    public IntStream sizes() {
        return sizes.options();
    }

    @Override
    public void checkAgainst(Window window, Site site) {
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
        }
    }

    @Override
    int queueLimit() {
        return queueLimit;
    }

    @Override
    PacketStream open(int host, long horizon, UniformRandomProvider random) {
        double rate = packetsPerTick(host);
        LongSupplier times = rate > 0 ? arrivals.start(rate, horizon, random) : () -> Arrivals.NEVER;
        return new PacketStream() {
            @Override
            void advance() {
                long due = start + times.getAsLong();
                time = due < stop ? due : Arrivals.NEVER;
                destination = destinations.picker().pick(host, random);
                size = sizes.pick(random);
            }

            @Override
            double meanGap() {
                return 1 / rate;
            }
        };
    }
}
