package dev.heddle.engine.packet.state;

import dev.heddle.engine.packet.event.WindowGrid;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.topology.Network;

/**
 * How far ahead the packet engine can know what its links bring. A head takes a cable and a switch's latency. A credit, or the
 * end of a packet, takes a cable and the time that the packet needs to pass onto a link. The least of all these is the length of
 * a window.
 *
 * @param mostBlocks no port can start packets of more blocks within one window
 */
public record LookAhead(WindowGrid grid, int mostBlocks) {
    /** The least packet is in bytes on the wire. */
    public static LookAhead of(PortHardware hardware, int leastPacket) {
        Network network = hardware.network();
        double fastest =
                network.linkedPorts().mapToDouble(hardware::linkRate).max().orElse(1);
        long cable = network.linkedPorts().map(hardware::cableDelay).min().orElse(1);
        long wireTime = Math.max(1, (long) (leastPacket / fastest));
        int length = (int) Math.min(WindowGrid.LONGEST, cable + Math.min(hardware.switchLatency(), wireTime));
        // Each packet's time is rounded by less than a tick, and its size by less than a block. The last may outlast
        // the window.
        long packets = length / wireTime + 1;
        double bytes = (double) (length + packets) * fastest;
        return new LookAhead(
                new WindowGrid(length),
                (int) (Math.ceil(bytes / InfiniBandStandard.BLOCK_BYTES) + (double) packets) + hardware.fullBlocks());
    }
}
