package dev.heddle.topology;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Type;
import dev.heddle.value.Unit;

/** The latency of a link, in ticks: what the topology states, or else the fabric's figure for its kind. */
public record LinkLatency(int betweenSwitches, int toHosts) {
    public static final int MAX_CYCLES = 100_000;
    public static final Type<Integer> TYPE = Amounts.count(1, MAX_CYCLES, Unit.CYCLES);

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
