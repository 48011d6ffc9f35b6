package dev.heddle.engine.packet.state;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.packet.event.RegionEvents;

/** The heads and credits that one region has sent to another in one round, each with the time at which it is due. */
public final class PacketMailbox {
    private final PacketPool packets;
    private final LongBatch heads = new LongBatch();
    private final LongBatch credits = new LongBatch();

    PacketMailbox(boolean timed) {
        packets = new PacketPool(timed);
    }

    /** Takes the packet out of its pool. */
    public void postHead(long time, int input, PacketPool from, int packet) {
        heads.add(time);
        heads.add(RegionEvents.head(input, packets.takeFrom(from, packet)));
    }

    public void postCredit(long time, long credit) {
        credits.add(time);
        credits.add(credit);
    }

    public void emptyInto(PacketPool pool, RegionEvents events) {
        for (int i = 0; i < heads.size(); i += 2) {
            long head = heads.get(i + 1);
            heads.set(
                    i + 1,
                    RegionEvents.head(RegionEvents.input(head), pool.takeFrom(packets, RegionEvents.subject(head))));
        }
        events.addHeads(heads);
        events.addCredits(credits);
        heads.clear();
        credits.clear();
    }
}
