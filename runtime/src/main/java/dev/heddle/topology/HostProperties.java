package dev.heddle.topology;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.PayloadSizes;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.value.Clock;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;

/**
 * What a message between two ranks costs inside their hosts. Times are in ticks.
 *
 * @param localRate between two ranks of one host, per rank and direction, in bytes per picosecond or flits per cycle;
 *     infinite if the model leaves it out
 * @param localLatency between two ranks of one host
 * @param messageOverhead the time that a message spends in its two hosts together, beyond the wire
 * @param messageGap the least time between the starts of two messages that one rank sends over the fabric
 * @param rendezvousSize the least size of a message that must ask its receiver first, in bytes or flits
 */
public record HostProperties(
        double localRate, long localLatency, long messageOverhead, long messageGap, long rendezvousSize) {
    public static final HostProperties INSTANT = new HostProperties(Double.POSITIVE_INFINITY, 0, 0, 0, Long.MAX_VALUE);

    private static final ValueType<Long> DELAY = QuantityTypes.span(
                    QuantityTypes.Bounds.whole(0, 1_000_000, Unit.CYCLES),
                    new QuantityTypes.Bounds(Quantity.of(0, Unit.NANOSECONDS), Quantity.of(1, Unit.SECONDS), false))
            .map(Math::round);

    public static final Parameter<Double> LOCAL_RATE = Parameter.optional(
            "local_rate",
            QuantityTypes.quantity(new QuantityTypes.Bounds(
                            Quantity.of(1, Unit.MEGABITS_PER_SECOND),
                            Quantity.of(1000, Unit.TERABITS_PER_SECOND),
                            false))
                    .map(rate -> rate.base().doubleValue() / Byte.SIZE),
            "The rate between two ranks of one host, per rank and direction. There is no limit if left out.");
    public static final Parameter<Double> LOCAL_FLIT_RATE = Parameter.optional(
            LOCAL_RATE.name(),
            QuantityTypes.real(0.001, 1_000_000, Unit.NONE),
            "The flits per cycle between two ranks of one host, per rank and direction. There is no limit if left out.");
    public static final Parameter<Long> LOCAL_LATENCY =
            Parameter.optional("local_latency", DELAY, "The latency between two ranks of one host; 0 if left out.");
    public static final Parameter<Long> MESSAGE_OVERHEAD = Parameter.optional(
            "message_overhead",
            DELAY,
            "The time that a job's message spends in its two hosts together, beyond the wire; 0 if left out.");

    public static final Parameter<Long> MESSAGE_GAP = Parameter.optional(
            "message_gap",
            DELAY,
            "The least time between the starts of two messages that one rank sends over the fabric, which is 1 over its highest message rate; 0 if left out.");
    public static final Parameter<Long> RENDEZVOUS_SIZE = Parameter.optional(
            "rendezvous_size",
            PayloadSizes.ANY,
            "A job's message of this size or more starts only after an empty message has gone to its receiver and another has come back. None does if left out.");

    /** The {@code hosts} block of a flit fabric. */
    public static final Schema ON_FLITS =
            Schema.of("`hosts`", LOCAL_FLIT_RATE, LOCAL_LATENCY, MESSAGE_OVERHEAD, MESSAGE_GAP, RENDEZVOUS_SIZE);

    /** From the {@code hosts} block of a fabric that has this clock. */
    public static HostProperties of(Settings hosts, Clock clock) {
        return new HostProperties(
                hosts.find(clock == Clock.CYCLES ? LOCAL_FLIT_RATE : LOCAL_RATE).orElse(INSTANT.localRate),
                hosts.find(LOCAL_LATENCY).orElse(INSTANT.localLatency),
                hosts.find(MESSAGE_OVERHEAD).orElse(INSTANT.messageOverhead),
                hosts.find(MESSAGE_GAP).orElse(INSTANT.messageGap),
                hosts.find(RENDEZVOUS_SIZE).orElse(INSTANT.rendezvousSize));
    }

    public boolean needsRendezvous(long size) {
        return size >= rendezvousSize;
    }
}
