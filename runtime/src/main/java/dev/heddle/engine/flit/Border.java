package dev.heddle.engine.flit;

import java.util.Arrays;

/** Passes flits and credits between regions. While one round's mail is collected, the next goes into other boxes. */
final class Border {
    private final Wires wires;
    private final Partition partition;
    /** By the parity of the round, the sending thread and the receiving region. */
    private final Mailbox[][][] boxes;

    Border(Wires wires, Partition partition) {
        this.wires = wires;
        this.partition = partition;
        boxes = new Mailbox[2][partition.threads()][partition.regions()];
        for (int thread = 0; thread < partition.threads(); thread++) {
            Arrays.setAll(boxes[0][thread], region -> new Mailbox());
            Arrays.setAll(boxes[1][thread], region -> new Mailbox());
        }
    }

    /** Posts what a region has filed for the border in a cycle. Returns whether there was anything. */
    boolean post(Region from, Worker worker, long now, int round) {
        Mailbox[] to = boxes[round & 1][worker.number()];
        long arrives = now + wires.lookAhead;
        Batch flits = from.links.flits.at(now, Wires.BORDER);
        for (int i = 0, end = flits.size(); i < end; i++) {
            to[regionOf(flits.get(i))].postFlit(flits.get(i), arrives, from.packets);
        }
        Batch credits = from.links.credits.at(now, Wires.BORDER);
        for (int i = 0, end = credits.size(); i < end; i++) {
            to[regionOf(credits.get(i))].postCredit(Flit.channel(credits.get(i)), arrives);
        }
        boolean posted = flits.size() + credits.size() > 0;
        from.links.flits.clear(now, Wires.BORDER);
        from.links.clearCredits(now, Wires.BORDER);
        return posted;
    }

    private int regionOf(long flitOrCredit) {
        return partition.regionOf(wires.port(Flit.channel(flitOrCredit)));
    }

    /** Gives a region what was posted for it in the round before the given one. */
    void collect(Region to, int round) {
        for (Mailbox[] ofThread : boxes[~round & 1]) {
            ofThread[to.number].emptyInto(to.links, to.packets);
        }
    }
}
