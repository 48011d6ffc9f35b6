package dev.heddle.throttle;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Type;
import dev.heddle.catalog.Types;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;

/** A length of time, given in ticks or in the times that a packet takes on its host's link, which suit any fabric. */
record Span(double amount, boolean inPackets) {
    private static final Type<Quantity> PACKETS = Amounts.quantity(Amounts.Bounds.real(0, 1_000_000, Unit.PACKETS));
    private static final Type<Long> TIME = Amounts.time(0);

    static final Type<Span> TYPE = Types.of(
            "a time, or a number of `packets`: so many times as long as a packet takes on its host's link",
            (value, reading) -> reading.conform(isPackets(value) ? PACKETS : TIME, value),
            value -> new Span(((Quantity) value).base().doubleValue(), isPackets(value)));

    static Parameter<Span> parameter(String name, double packets, String summary) {
        return Parameter.of(name, TYPE, Quantity.of(packets, Unit.PACKETS), summary);
    }

    private static boolean isPackets(Value value) {
        return value instanceof Quantity quantity && quantity.dimension() == Dimension.PACKETS;
    }

    long ticks(Node node) {
        return Math.round(inPackets ? amount * node.packetTime() : amount);
    }
}
