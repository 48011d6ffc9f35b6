package dev.heddle.traffic;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.Types;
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
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Traffic made by a pattern, an arrival process and a mix of sizes. */
public final class SyntheticWorkload extends Workload {
    static final int MAX_FLITS = 1 << 20;

    public static final Parameter<TrafficPattern> PATTERN =
            Parameter.of("pattern", Patterns.ALL, Value.Term.of("uniform"), "Where packets go.");
    public static final Parameter<Double> LOAD = Parameter.required(
            "load", Amounts.real(0, 1, Unit.NONE), "What each source offers, as a share of its link: flits per cycle.");
    public static final Parameter<List<Map.Entry<Integer, Double>>> PACKET = Parameter.of(
            "packet",
            Types.nonEmptyList(
                    Types.pair(Amounts.count(1, MAX_FLITS, Unit.FLITS), Weighted.WEIGHT, Optional.of(Quantity.of(1)))),
            Quantity.of(1, Unit.FLITS),
            "The size of a packet, or a weighted mix such as `[1 flit: 3, 8 flits: 1]`.");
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
            "The packets that may wait at each source, beside the one being sent; more are blocked. Any number if left out.");
    public static final Schema SCHEMA =
            Schema.of("a traffic", PATTERN, LOAD, PACKET, ARRIVALS, FROM, START, STOP, SOURCE_QUEUE);

    private final int[] senders;
    private final Destinations destinations;
    private final Weighted sizes;
    private final Arrivals arrivals;
    private final double packetsPerTick;
    private final long start;
    private final long stop;
    private final int queueLimit;

    public SyntheticWorkload(Settings settings, Topology topology, Network network, Site site) {
        senders = settings.find(FROM)
                .map(from -> IntStream.of(network.hostNames().select(from, FROM.in(site)))
                        .sorted())
                .orElse(IntStream.range(0, network.hosts()))
                .toArray();
        destinations = settings.get(PATTERN).fit(topology, network, PATTERN.in(site));
        List<Map.Entry<Integer, Double>> mix = settings.get(PACKET);
        sizes = new Weighted(
                mix.stream().mapToInt(Map.Entry::getKey).toArray(),
                mix.stream().map(Map.Entry::getValue).toList());
        arrivals = settings.get(ARRIVALS);
        packetsPerTick = settings.get(LOAD) / sizes.mean();
        start = settings.find(START).orElse(0L);
        stop = settings.find(STOP).orElse(Arrivals.NEVER);
        queueLimit = settings.find(SOURCE_QUEUE).orElse(Source.UNBOUNDED);
        if (stop <= start) {
            throw STOP.in(site).reject(Rule.OUT_OF_RANGE, "`stop` must come after `start`", "");
        }
        if (packetsPerTick * arrivals.peakFactor() > 1 + 1e-9) {
            throw ARRIVALS.in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            String.format(
                                    Locale.ROOT,
                                    "bursts would need %.3g packets per cycle to reach this load, but a source creates at most one",
                                    packetsPerTick * arrivals.peakFactor()),
                            "lengthen the bursts or lower the load");
        }
    }

    @Override
    public IntStream senders() {
        return IntStream.of(senders);
    }

    @Override
    public void checkAgainst(Window window, Site site) {
        if (start >= window.end()) {
            START.in(site)
                    .report(
                            Rule.OUTSIDE_WINDOW,
                            "this traffic starts only when the measurement is over",
                            "lengthen `measure`");
        }
    }

    @Override
    int queueLimit() {
        return queueLimit;
    }

    @Override
    PacketStream open(int host, long horizon, UniformRandomProvider random) {
        LongSupplier times =
                packetsPerTick > 0 ? arrivals.start(packetsPerTick, horizon, random) : () -> Arrivals.NEVER;
        return new PacketStream() {
            @Override
            void advance() {
                long due = start + times.getAsLong();
                time = due < stop ? due : Arrivals.NEVER;
                destination = destinations.pick(host, random);
                size = sizes.pick(random);
            }

            @Override
            double meanGap() {
                return 1 / packetsPerTick;
            }
        };
    }
}
