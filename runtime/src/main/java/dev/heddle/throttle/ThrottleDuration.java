package dev.heddle.throttle;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** A length of time, given in ticks or in the times that a packet takes on its host's link, which suit any fabric. */
record ThrottleDuration(double amount, boolean inPackets) {
    private static final ValueType<Quantity> PACKETS =
            QuantityTypes.quantity(QuantityTypes.Bounds.real(0, 1_000_000, Unit.PACKETS));
    private static final ValueType<Long> TIME = QuantityTypes.time(0);

    static final ValueType<ThrottleDuration> TYPE = ValueTypes.of(
            "a time, or a number of `packets`: so many times as long as a packet takes on its host's link",
            (value, reading) -> reading.conform(isPackets(value) ? PACKETS : TIME, value),
            value -> new ThrottleDuration(((Quantity) value).base().doubleValue(), isPackets(value)));

    static Parameter<ThrottleDuration> parameter(String name, String summary) {
        return Parameter.optional(name, TYPE, summary);
    }

    /** The stated length, or else the one derived from the fabric. */
    static ToDoubleFunction<HostSignals> orElse(
            Optional<ThrottleDuration> stated, ToDoubleFunction<HostSignals> derived) {
        return stated.<ToDoubleFunction<HostSignals>>map(length -> length::ticks)
                .orElse(derived);
    }

    private static boolean isPackets(Value value) {
        return value instanceof Quantity quantity && quantity.dimension() == Dimension.PACKETS;
    }

    long ticks(HostSignals host) {
        return Math.round(inPackets ? amount * host.packetTime() : amount);
    }
}
