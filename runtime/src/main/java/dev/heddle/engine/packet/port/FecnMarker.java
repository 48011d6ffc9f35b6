package dev.heddle.engine.packet.port;

import dev.heddle.engine.PacketRandom;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.throttle.CongestionControl;
import dev.heddle.topology.Network;
import java.util.BitSet;

/**
 * Marks the packets that leave a congested port. A port that lacks credits is only the victim of congestion further on, and marks
 * nothing unless the settings say so.
 */
final class FecnMarker implements CongestionSignal {
    private final RegionState region;
    private final CongestionControl control;
    private final int markingBacklog;
    private final BitSet victimPorts = new BitSet();

    FecnMarker(RegionState region, CongestionControl control) {
        this.region = region;
        this.control = control;
        markingBacklog = control.markingBacklog(region.subnet().hardware.bufferBlocks());
        control.victimPorts().forEach(port -> victimPorts.set(port - 1));
    }

    @Override
    public void writeInto(int packet, int port, int channel, long now) {
        PacketPool packets = region.packets();
        if (region.ports().backlog(port, packets.lane(packet)) >= markingBacklog
                && packets.blocks(packet) >= control.packetSize()
                && (isRoot(port, channel, packet)
                        || victimPorts.get(region.subnet().hardware.network().localPort(port)))
                && PacketRandom.below(control.markingRate() + 1, Long.hashCode(now) + port * PacketRandom.INCREMENT)
                        == 0) {
            packets.mark(packet);
        }
    }

    /** An endpoint takes every packet at once, so the port to it is never a victim. Another is none if it could send the like again. */
    private boolean isRoot(int port, int channel, int packet) {
        return region.cables().farSwitch(port) == Network.NONE
                || region.ports().credits(port, channel) >= region.packets().blocks(packet);
    }
}
