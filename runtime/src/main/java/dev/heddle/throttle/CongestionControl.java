package dev.heddle.throttle;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import dev.heddle.workload.traffic.SourceContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * InfiniBand's congestion control, with OpenSM's parameters. A congested switch port marks packets (FECN). Their destinations
 * notify the sources (BECN). Each notification moves a source further down a table of delays, and a timer moves it back.
 *
 * @param victimPorts counted from 1
 * @param statedTimer in units of {@link #TIMER_UNIT_PICOS}
 */
public record CongestionControl(
        int threshold,
        int markingRate,
        int packetSize,
        List<Integer> victimPorts,
        Scope control,
        Optional<Integer> statedTimer,
        int cctiIncrease,
        int cctiMin,
        List<Delay> cct)
        implements Throttle.Factory {
    public static final long TIMER_UNIT_PICOS = 1_024_000;
    public static final int MOST_DELAYS = 128;
    public static final int MOST_SHIFT = 3;
    public static final int MOST_MULTIPLIER = (1 << 14) - 1;

    private static final int THRESHOLD_STEPS = 16;

    /** A sender holds its rate only if it gets a mark for each run of the timer, so this many can share a link. */
    private static final int PACKETS_PER_TIMER = 64;

    /** In the default table, so many steps halve the rate. */
    private static final double STEPS_PER_HALVING = 16;

    public static final Parameter<Integer> THRESHOLD = Parameter.of(
            "threshold",
            QuantityTypes.count(0, THRESHOLD_STEPS - 1),
            Quantity.of(8),
            "A port marks packets while (16 - `threshold`) sixteenths of a lane's buffer wait for it. With 0 it never does.");
    public static final Parameter<Integer> MARKING_RATE = Parameter.of(
            "marking_rate",
            QuantityTypes.count(0, 65_535),
            Quantity.of(0),
            "The mean number of packets that a congested port leaves unmarked between two that it marks.");
    public static final Parameter<Integer> PACKET_SIZE = Parameter.of(
            "packet_size",
            QuantityTypes.count(0, 255),
            Quantity.of(0),
            "A packet of fewer blocks of 64 bytes is never marked.");
    public static final Parameter<List<Integer>> VICTIM_PORTS = Parameter.of(
            "victim_ports",
            ValueTypes.list(QuantityTypes.count(1, 254)),
            Value.Sequence.of(),
            "The ports of each switch that mark packets even while they lack credits.");
    public static final Parameter<Scope> CONTROL = Parameter.of(
            "control",
            ValueTypes.choice(Scope.class),
            Value.Term.of("queue_pair"),
            "Whether a source keeps an index into the table for each destination (`queue_pair`), or one for all (`level`).");
    public static final Parameter<Integer> CCTI_TIMER = Parameter.optional(
            "ccti_timer",
            QuantityTypes.count(0, 65_535),
            "The time after which an index falls by one, in units of 1.024 us. With 0 it never falls. If left out, it is as long as the slowest host link takes for 64 full-size packets.");
    public static final Parameter<Integer> CCTI_INCREASE = Parameter.of(
            "ccti_increase", QuantityTypes.count(0, 255), Quantity.of(1), "What each notification adds to the index.");
    public static final Parameter<Integer> CCTI_MIN =
            Parameter.of("ccti_min", QuantityTypes.count(0, 255), Quantity.of(0), "The least index.");
    public static final Parameter<List<Map.Entry<Integer, Integer>>> CCT = Parameter.optional(
            "cct",
            ValueTypes.nonEmptyList(ValueTypes.pair(
                    QuantityTypes.count(0, MOST_SHIFT), QuantityTypes.count(0, MOST_MULTIPLIER), Optional.empty())),
            "The table of delays, each written `shift: multiplier`. After a packet, a source waits for multiplier / 2^shift times as long as that took. If left out, it has 128 entries, from no delay to 1/245 of the link's rate.");

    public static final CatalogEntry<Throttle.Factory> ENTRY = CatalogEntry.of(
            "congestion_control",
            "InfiniBand's own: congested switch ports mark packets, their destinations notify the sources, and those slow down by a table of delays.",
            CongestionControl::of,
            THRESHOLD,
            MARKING_RATE,
            PACKET_SIZE,
            VICTIM_PORTS,
            CONTROL,
            CCTI_TIMER,
            CCTI_INCREASE,
            CCTI_MIN,
            CCT);

    /** What a source keeps one index for. */
    public enum Scope {
        QUEUE_PAIR,
        LEVEL
    }

    /** An entry of the table. Linux's hfi1 driver reads one in the same way, in {@code set_link_ipg}. */
    public record Delay(int shift, int multiplier) {
        public double packetTimes() {
            return Math.scalb((double) multiplier, -shift);
        }
    }

    private static CongestionControl of(Settings arguments) {
        return new CongestionControl(
                arguments.get(THRESHOLD),
                arguments.get(MARKING_RATE),
                arguments.get(PACKET_SIZE),
                arguments.get(VICTIM_PORTS),
                arguments.get(CONTROL),
                arguments.find(CCTI_TIMER),
                arguments.get(CCTI_INCREASE),
                arguments.get(CCTI_MIN),
                arguments
                        .find(CCT)
                        .map(entries -> entries.stream()
                                .map(entry -> new Delay(entry.getKey(), entry.getValue()))
                                .toList())
                        .orElseGet(CongestionControl::usualTable));
    }

    /** Each step lowers the rate by the same share, or by the least that an entry can express if that is more. */
    public static List<Delay> usualTable() {
        return IntStream.range(0, MOST_DELAYS)
                .mapToObj(index -> new Delay(MOST_SHIFT, (int) Math.max(
                        index, Math.round(Math.scalb(StrictMath.pow(2, index / STEPS_PER_HALVING) - 1, MOST_SHIFT)))))
                .toList();
    }

    /** In units of {@link #TIMER_UNIT_PICOS}, on a fabric of so many endpoints. */
    public int cctiTimer(SourceContext fabric, int endpoints) {
        return statedTimer.orElseGet(() -> {
            double slowest = IntStream.range(0, endpoints)
                    .mapToDouble(fabric::capacity)
                    .min()
                    .orElseThrow();
            double picos = PACKETS_PER_TIMER * (fabric.largestPayload() + fabric.overhead()) / slowest;
            return (int) Math.ceil(picos / TIMER_UNIT_PICOS);
        });
    }

    /** The blocks that must wait for a port, if its lanes' buffers have so many. */
    public int markingBacklog(int bufferBlocks) {
        return threshold == 0
                ? Integer.MAX_VALUE
                : Math.max(1, bufferBlocks * (THRESHOLD_STEPS - threshold) / THRESHOLD_STEPS);
    }

    /** The site is that of the call. */
    public void check(boolean onInfiniBand, ProblemSite site) {
        if (!onInfiniBand) {
            throw site.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "only InfiniBand has this congestion control",
                    "give the fabric a `standard`, or choose another throttle");
        }
        if (cct.size() > MOST_DELAYS) {
            throw CCT.in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            "this table has %d entries, and OpenSM takes %d".formatted(cct.size(), MOST_DELAYS),
                            "");
        }
        if (cctiMin >= cct.size()) {
            throw CCTI_MIN.in(site).reject(Rule.OUT_OF_RANGE, "the last index of the table is " + (cct.size() - 1), "");
        }
    }

    /** It paces each source before its packets reach the port, so nothing is held back there. */
    @Override
    public Throttle create() {
        return ThrottleCatalog.NONE.create();
    }

    @Override
    public boolean needsAcknowledgements() {
        return true;
    }
}
