package dev.heddle.engine.packet.port;

import dev.heddle.engine.host.ThrottleGates;
import dev.heddle.engine.packet.state.RegionState;

/** How switches tell the hosts' throttles of congestion: they write it into the data packets that leave them. */
public interface CongestionSignal {
    /** A packet has just been given the link out of a port, and the credits of a channel. */
    void writeInto(int packet, int port, int channel, long now);

    static CongestionSignal of(RegionState region, ThrottleGates gates) {
        return gates.congestionControl()
                .<CongestionSignal>map(control -> new FecnMarker(region, control))
                .orElseGet(() -> new PacketTelemetry(region, gates));
    }
}
