package dev.heddle.throttle;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;

/** A length of time, given in ticks or in the times that a packet takes on its host's link, which suit any fabric. */
record ThrottleDuration(double amount, boolean inPackets) {
    private static final ValueType<Quantity> PACKETS =
            QuantityTypes.quantity(QuantityTypes.Bounds.real(0, 1_000_000, Unit.PACKETS));
    private static final ValueType<Long> TIME = QuantityTypes.time(0);

    static final ValueType<ThrottleDuration> TYPE = ValueTypes.of(
            "a time, or a number of `packets`: so many times as long as a packet takes on its host's link",
            (value, reading) -> reading.conform(isPackets(value) ? PACKETS : TIME, value),
            value -> new ThrottleDuration(((Quantity) value).base().doubleValue(), isPackets(value)));

    static Parameter<ThrottleDuration> parameter(String name, double packets, String summary) {
        return Parameter.of(name, TYPE, Quantity.of(packets, Unit.PACKETS), summary);
    }

    private static boolean isPackets(Value value) {
        return value instanceof Quantity quantity && quantity.dimension() == Dimension.PACKETS;
    }

    long ticks(HostSignals node) {
        return Math.round(inPackets ? amount * node.packetTime() : amount);
    }
}
