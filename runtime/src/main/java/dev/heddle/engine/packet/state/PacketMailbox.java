package dev.heddle.engine.packet.state;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.packet.event.RegionEvents;

/** The heads and credits that one region has sent to another in one round, each with the time at which it is due. */
public final class PacketMailbox {
    private final PacketPool packets = new PacketPool();
    private final LongBatch heads = new LongBatch();
    private final LongBatch credits = new LongBatch();

    /** Takes the packet out of its pool. */
    public void postHead(long time, PacketPool from, int packet) {
        heads.add(time);
        heads.add(packets.takeFrom(from, packet));
    }

    public void postCredit(long time, long credit) {
        credits.add(time);
        credits.add(credit);
    }

    public void emptyInto(PacketPool pool, RegionEvents events) {
        for (int i = 0; i < heads.size(); i += 2) {
            int packet = pool.takeFrom(packets, (int) heads.get(i + 1));
            events.addHead(heads.get(i), pool.input(packet), packet);
        }
        for (int i = 0; i < credits.size(); i += 2) {
            events.addCredit(credits.get(i), credits.get(i + 1));
        }
        heads.clear();
        credits.clear();
    }
}
