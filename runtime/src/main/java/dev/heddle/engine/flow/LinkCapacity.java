package dev.heddle.engine.flow;

import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.topology.Network;
import java.util.Optional;

/**
 * What one direction of a link can carry, in bytes on the wire per picosecond.
 *
 * @param lineRate the link's own, now
 * @param rate the same, or an endpoint's injection limit where that is less
 * @param laneLimit what the credits of one lane allow
 * @param tables empty where an injection limit decides, which the lanes share evenly
 */
record LinkCapacity(double lineRate, double rate, double laneLimit, Optional<ArbitrationTables> tables) {
    /** Of a link that runs at a share of its full rate. */
    static LinkCapacity of(PacketFabric fabric, int port, double share) {
        PortHardware hardware = fabric.hardware();
        double lineRate = share * hardware.linkRate(port);
        double packet = hardware.standard().fullPacket();
        double roundTrip = packet / lineRate
                + 2.0 * hardware.cableDelay(port)
                + (hardware.network().neighbour(port) == Network.NONE ? 0 : (double) hardware.switchLatency());
        return new LinkCapacity(
                lineRate,
                Math.min(lineRate, hardware.sendRate(port)),
                hardware.bufferPackets() * packet / roundTrip,
                hardware.sendRate(port) < lineRate
                        ? Optional.empty()
                        : Optional.of(fabric.tables().apply(port)));
    }
}
