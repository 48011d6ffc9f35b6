package dev.heddle.engine.packet;

import dev.heddle.topology.Network;
import dev.heddle.engine.host.ThrottleGates;
import dev.heddle.throttle.QueueingTelemetry;
/**
 * The acknowledgements of an InfiniBand fabric. Each is a short packet on the lane of the data, which goes ahead of its host's
 * data and is like any other from there on. Of those that wait at a host for the same source and lane, only the last is sent.
 */
final class PacketAcknowledgements {
    /** The payload of a congestion notification packet. */
    private static final int PAYLOAD_BYTES = 16;

    private final PacketFabric fabric;
    private final PacketPool pool;
    private final ThrottleGates gates;
    private final QueueingTelemetry telemetry;

    PacketAcknowledgements(PacketFabric fabric, PacketPool pool, ThrottleGates gates) {
        this.fabric = fabric;
        this.pool = pool;
        this.gates = gates;
        telemetry = gates.telemetry().orElseThrow();
    }

    /** A packet starts on a link. */
    void reportQueueing(Packet packet, OutputPort port, long now) {
        long queueing = Math.max(0, now - packet.injected - packet.fixedDelay);
        packet.linkQueueing = Math.max(packet.linkQueueing, telemetry.report(port.number, queueing));
        packet.fixedDelay += port.cableDelay + (port.farInput == Network.NONE ? 0 : fabric.hardware().switchLatency());
    }

    /** A packet of either kind has reached the host with the given port. Returns whether that has a new one to send. */
    boolean receive(Packet packet, OutputPort port) {
        if (packet.traffic == Packet.ACKNOWLEDGEMENT) {
            gates.acknowledge(packet.destination, packet.lane, packet.created, packet.tailArrives);
            return false;
        }
        long report = port.isDown() ? -1 : gates.answer(packet, packet.tailArrives);
        if (report >= 0) {
            port.acknowledgements.stream().filter(earlier -> earlier.destination == packet.source && earlier.lane == packet.lane).findFirst()
                .ifPresentOrElse(earlier -> earlier.created = report,
                    () -> port.acknowledgements.add(pool.createAcknowledgement(packet, PAYLOAD_BYTES + fabric.hardware().overhead(), report)));
        }
        return report >= 0;
    }
}
