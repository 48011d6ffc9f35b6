package dev.heddle.engine.flit;

/**
 * What one thread's regions have sent to one region: {@link Flit}s and credits, each with its time of arrival
 * in place of the packet. A head brings a copy of its packet; the flits behind it need none, since a buffer only counts
 * them.
 */
final class Mailbox {
    private final Batch credits = new Batch();
    private final Batch flits = new Batch();
    private final Batch heads = new Batch();

    void postCredit(int output, long arrives) {
        credits.add(Flit.of((int) arrives, output));
    }

    void postFlit(long flit, long arrives, Packets packets) {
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

    void emptyInto(Links links, Packets packets) {
        for (int i = 0, end = credits.size(); i < end; i++) {
            links.admitCredit(Flit.channel(credits.get(i)), arrival(credits.get(i)));
        }
        for (int i = 0, end = flits.size(); i < end; i++) {
            admit(flits.get(i), Packets.NONE, links);
        }
        for (int i = 0, end = heads.size(); i < end; i += 1 + Packets.TRAVELLING_ITEMS) {
            admit(heads.get(i), packets.takeOver(heads, i + 1), links);
        }
        credits.clear();
        flits.clear();
        heads.clear();
    }

    private static void admit(long letter, int packet, Links links) {
        links.flits.at(arrival(letter), Wires.WITHIN).add(Flit.of(packet, (int) letter));
    }

    private static int arrival(long letter) {
        return Flit.packet(letter);
    }
}
