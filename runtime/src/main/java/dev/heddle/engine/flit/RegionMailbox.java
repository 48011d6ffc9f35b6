package dev.heddle.engine.flit;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.flit.router.FlitsInFlight;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.LinkTable;
import dev.heddle.engine.flit.state.PacketTable;

/**
 * What one thread's regions have sent to one region: {@link Flit}s and credits, each with its time of arrival
 * in place of the packet. A head brings a copy of its packet; the flits behind it need none, since a buffer only counts
 * them.
 */
final class RegionMailbox {
    private final LongBatch credits = new LongBatch();
    private final LongBatch flits = new LongBatch();
    private final LongBatch heads = new LongBatch();

    void postCredit(int output, long arrives) {
        credits.add(Flit.of((int) arrives, output));
    }

    void postFlit(long flit, long arrives, PacketTable packets) {
        long letter = Flit.of((int) arrives, (int) flit);
        if (Flit.head(flit) == 0) {
            flits.add(letter);
        } else {
            heads.add(letter);
            packets.handOver(Flit.packet(flit), heads);
        }
        if (Flit.tail(flit) == 1) {
            packets.free(Flit.packet(flit));
        }
    }

    void emptyInto(FlitsInFlight links, PacketTable packets) {
        for (int i = 0, end = credits.size(); i < end; i++) {
            links.admitCredit(Flit.channel(credits.get(i)), arrival(credits.get(i)));
        }
        for (int i = 0, end = flits.size(); i < end; i++) {
            admit(flits.get(i), PacketTable.NONE, links);
        }
        for (int i = 0, end = heads.size(); i < end; i += 1 + PacketTable.TRAVELLING_ITEMS) {
            admit(heads.get(i), packets.takeOver(heads, i + 1), links);
        }
        credits.clear();
        flits.clear();
        heads.clear();
    }

    private static void admit(long letter, int packet, FlitsInFlight links) {
        links.flits.at(arrival(letter), LinkTable.WITHIN).add(Flit.of(packet, (int) letter));
    }

    private static int arrival(long letter) {
        return Flit.packet(letter);
    }
}
