package dev.heddle.topology;

import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;

/** The latency of a link, in ticks: what the topology states, or else the fabric's figure for its kind. */
public record LinkLatency(int betweenSwitches, int toHosts) {
    public static final int MAX_CYCLES = 100_000;
    public static final ValueType<Integer> TYPE = QuantityTypes.span(
                    QuantityTypes.Bounds.whole(1, MAX_CYCLES, Unit.CYCLES),
                    new QuantityTypes.Bounds(
                            Quantity.of(1, Unit.NANOSECONDS), Quantity.of(1, Unit.MILLISECONDS), false))
            .map(ticks -> (int) Math.round(ticks));

    /** Light in fibre; copper is a little faster. */
    private static final double PICOS_PER_METRE = 5000;

    public static int ofLength(double metres) {
        return (int) Math.round(metres * PICOS_PER_METRE);
    }

    /** For the link out of a port. */
    public int of(Network network, int port) {
        if (network.statedLatency(port) != 0) {
            return network.statedLatency(port);
        }
        return network.switchOf(port) == Network.NONE || network.neighbour(port) == Network.NONE
                ? toHosts
                : betweenSwitches;
    }
}
