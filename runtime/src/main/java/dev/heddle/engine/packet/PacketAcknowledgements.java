package dev.heddle.engine.packet;

import dev.heddle.engine.host.ThrottleGates;
import dev.heddle.topology.Network;

/**
 * The acknowledgements of an InfiniBand fabric. Each is a short packet on the lane of the data, which goes ahead of its host's
 * data and is like any other from there on. Of those that wait at a host for the same source and lane, only the last is sent.
 */
final class PacketAcknowledgements {
    /** The payload of a congestion notification packet. */
    private static final int PAYLOAD_BYTES = 16;

    /** A packet has waited for a link if that could have sent an eighth of a buffer meanwhile. */
    private static final int LONG_WAITS_PER_BUFFER = 8;

    private final PacketFabric fabric;
    private final PacketPool pool;
    private final ThrottleGates gates;

    PacketAcknowledgements(PacketFabric fabric, PacketPool pool, ThrottleGates gates) {
        this.fabric = fabric;
        this.pool = pool;
        this.gates = gates;
    }

    /** A packet starts on a link. It hears the link's {@link DrainTimes}, and adds its source's if it had to wait. */
    void exchangeTelemetry(Packet packet, OutputPort port, long now) {
        if (packet.isAcknowledgement() || packet.sender == Network.NONE) {
            return;
        }
        if (packet.hops == 1) {
            packet.ownDrain = gates.drainTime(packet.source, packet.lane);
        }
        boolean waited = now - packet.tailArrives
                > fabric.hardware().switchLatency() + port.bufferTime() / LONG_WAITS_PER_BUFFER;
        packet.slowestDrain = Math.max(
                packet.slowestDrain,
                gates.telemetry(packet.lane).report(port.number, waited ? packet.ownDrain : 0, now));
    }

    /** A packet of either kind has reached the host with the given port. Returns whether that has a new one to send. */
    boolean receive(Packet packet, OutputPort port) {
        if (packet.isAcknowledgement()) {
            gates.acknowledge(packet.destination, packet.lane, packet.slowestDrain, packet.tailArrives);
            return false;
        }
        if (port.isDown() || !gates.acknowledges(packet)) {
            return false;
        }
        if (!port.acknowledgements.removeIf(earlier -> replaces(packet, earlier))) {
            gates.countAcknowledgement();
        }
        port.acknowledgements.add(pool.createAcknowledgement(
                packet, PAYLOAD_BYTES + fabric.hardware().overhead()));
        return true;
    }

    /** Recycles an acknowledgement that waits, if it is for the same source and lane. */
    private boolean replaces(Packet data, Packet earlier) {
        boolean isSame = earlier.destination == data.source && earlier.lane == data.lane;
        if (isSame) {
            pool.recycle(earlier);
        }
        return isSame;
    }
}
