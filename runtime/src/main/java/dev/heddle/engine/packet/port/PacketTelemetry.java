package dev.heddle.engine.packet.port;

import dev.heddle.engine.host.ThrottleGates;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.throttle.DrainTimes;

/** Lets each packet hear the {@link DrainTimes} of the link that it starts on, and add its source's if it had to wait. */
final class PacketTelemetry implements CongestionSignal {
    /** A packet has waited for a link if that could have sent an eighth of a buffer meanwhile. */
    private static final int LONG_WAITS_PER_BUFFER = 8;

    private final RegionState region;
    private final ThrottleGates gates;

    PacketTelemetry(RegionState region, ThrottleGates gates) {
        this.region = region;
        this.gates = gates;
    }

    @Override
    public void writeInto(int packet, int port, int channel, long now) {
        PacketPool packets = region.packets();

        int lane = packets.lane(packet);
        if (packets.hops(packet) == 1) {
            packets.ownDrain(packet, gates.drainTime(packets.source(packet), lane));
        }
        boolean waited = now - packets.tailArrives(packet)
                > region.subnet().hardware.switchLatency() + region.ports().bufferTime(port) / LONG_WAITS_PER_BUFFER;
        packets.hearDrain(packet, gates.telemetry(lane).report(port, waited ? packets.ownDrain(packet) : 0, now));
    }
}
