package dev.heddle.engine.packet;

import dev.heddle.engine.IntList;
import dev.heddle.engine.packet.event.RegionEvents;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;

/**
 * Reads the rows that a window is about to need. In a large fabric each of them misses the cache. These loops are so short that
 * the processor waits for many misses at once, whereas the engine's own would wait for one after the other.
 */
final class CacheWarmer {
    /** Rows of ports and packets that fill about a megabyte. */
    private static final int ROWS_IN_CACHE = 1 << 14;

    private final RegionState region;
    private final PacketPool packets;
    private final PortTable ports;
    private final int portsOfRegion;

    /** Keeps the compiler from dropping the reads. */
    @SuppressWarnings("UnusedVariable")
    private long checksum;

    CacheWarmer(RegionState region) {
        this.region = region;
        packets = region.packets();
        ports = region.ports();
        portsOfRegion = region.subnet().hardware.network().ports()
                / region.subnet().partition.regions();
    }

    /** Whether the region is too large for the cache. */
    boolean pays() {
        return packets.rows() + portsOfRegion > ROWS_IN_CACHE;
    }

    /** The packets of some heads, and the links that they come from. */
    void warmPackets(long[] heads, int from, int end) {
        long sum = 0;
        for (int i = from; i < end; i++) {
            sum += packets.touch(RegionEvents.subject(heads[i]));
        }
        for (int i = from; i < end; i++) {
            int sender = packets.sender(RegionEvents.subject(heads[i]));
            sum += region.cables().delay(sender) + (region.owns(sender) ? ports.credits(sender, 0) : 0);
        }
        checksum += sum;
    }

    /** The ports to which some heads have been routed. */
    void warmOutputs(long[] heads, int from, int end) {
        long sum = 0;
        for (int i = from; i < end; i++) {
            int port = packets.output(RegionEvents.subject(heads[i]));
            sum += ports.touch(port) + region.cables().delay(port);
        }
        for (int i = from; i < end; i++) {
            sum += region.queues().touch(packets.output(RegionEvents.subject(heads[i])));
        }
        checksum += sum;
    }

    /** Some ports, and the packets that they will send next. */
    void warmQueues(IntList due, int from, int end) {
        long sum = 0;
        for (int i = from; i < end; i++) {
            sum += ports.touch(due.get(i)) + region.cables().delay(due.get(i));
        }
        for (int i = from; i < end; i++) {
            sum += region.queues().touch(due.get(i));
        }
        checksum += sum;
    }
}
