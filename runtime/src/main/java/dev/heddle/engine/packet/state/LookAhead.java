package dev.heddle.engine.packet.state;

import dev.heddle.engine.packet.event.WindowGrid;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.topology.Network;

/**
 * How far ahead the packet engine can know what its links bring. A head takes a cable and a switch's latency. A credit, or the
 * end of a packet, takes a cable and the time that the packet needs to pass onto a link. The least of all these is the length of
 * a window.
 */
public final class LookAhead {
    private static final int FRACTION_BITS = 20;

    /** A port gives out starts for at most this share of the time that a link takes for a buffer. */
    private static final double EARLY_SHARE = 0.25;

    private final WindowGrid grid;
    private final long earlyStart;
    private final long blocksPerTick;
    private final long spareBlocks;

    /** The least packet is in bytes on the wire. */
    public LookAhead(PortHardware hardware, int leastPacket, boolean earlyStarts) {
        Network network = hardware.network();
        double fastest =
                network.linkedPorts().mapToDouble(hardware::linkRate).max().orElse(1);
        long cable = network.linkedPorts().map(hardware::cableDelay).min().orElse(1);
        long wireTime = Math.max(1, (long) (leastPacket / fastest));
        grid = new WindowGrid((int) Math.min(WindowGrid.LONGEST, cable + Math.min(hardware.switchLatency(), wireTime)));
        double earlyBlocks = earlyStarts ? EARLY_SHARE * hardware.bufferBlocks() : 0;
        earlyStart = (long) (earlyBlocks * InfiniBandStandard.BLOCK_BYTES / fastest);
        // Each packet's time is rounded by less than a tick, and its size by less than a block.
        double roundingBlocks = 1 + fastest / InfiniBandStandard.BLOCK_BYTES;
        blocksPerTick = (long) Math.ceil(Math.scalb(
                fastest / InfiniBandStandard.BLOCK_BYTES + roundingBlocks / (double) wireTime, FRACTION_BITS));
        double earlyPackets = Math.min(Long.SIZE, Math.ceil((double) earlyStart / (double) wireTime));
        spareBlocks = (long) Math.ceil(earlyBlocks + (earlyPackets + 1) * roundingBlocks) + 2L * hardware.fullBlocks();
    }

    public WindowGrid grid() {
        return grid;
    }

    /** How long before its start a packet may be given that. See {@link Shortcuts#earlyStarts}. */
    public long earlyStart() {
        return earlyStart;
    }

    /** More blocks than any port can spend in so many ticks, with the starts that it gives out early. */
    public long mostBlocks(long ticks) {
        return ((ticks * blocksPerTick) >> FRACTION_BITS) + spareBlocks;
    }
}
