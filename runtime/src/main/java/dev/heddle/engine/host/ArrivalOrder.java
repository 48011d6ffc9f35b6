package dev.heddle.engine.host;

import dev.heddle.metric.TrafficCounters;
import dev.heddle.workload.traffic.Delivery;

/**
 * Tells which of the packets that reach one endpoint were overtaken by a later one from the same source and flow. It follows only
 * the first {@value #MOST_STREAMS} such streams that it hears of, so that memory does not grow with the square of the endpoints.
 */
final class ArrivalOrder {
    private static final int MOST_STREAMS = 256;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** An open-addressed table, at most half full, of pairs: a stream plus one, and the latest injection that has arrived. */
    private long[] table = new long[8];

    private int streams;

    /** The packets must come in the order of their arrival. */
    void count(Delivery packet, TrafficCounters counters) {
        long stream = ((long) packet.flow << Integer.SIZE | packet.source) + 1;
        int slot = slotOf(stream);
        if (table[slot] == 0 && streams == MOST_STREAMS) {
            return;
        }
        counters.ordered(packet.arrived, packet.injected < table[slot + 1]);
        table[slot + 1] = Math.max(table[slot + 1], packet.injected);
        if (table[slot] == 0) {
            table[slot] = stream;
            if (4 * ++streams > table.length) {
                grow();
            }
        }
    }

    private int slotOf(long stream) {
        int slot = (int) ((stream * GOLDEN_RATIO) >>> Integer.SIZE) & (table.length - 2);
        while (table[slot] != 0 && table[slot] != stream) {
            slot = (slot + 2) & (table.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] old = table;
        table = new long[2 * old.length];
        for (int pair = 0; pair < old.length; pair += 2) {
            if (old[pair] != 0) {
                System.arraycopy(old, pair, table, slotOf(old[pair]), 2);
            }
        }
    }
}
