package dev.heddle.engine.flit;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.LinkTable;
import dev.heddle.engine.flit.state.RegionPartition;
import java.util.Arrays;

/** Passes flits and credits between regions. While one round's mail is collected, the next goes into other boxes. */
final class RegionExchange {
    private final LinkTable linkTable;
    private final RegionPartition partition;
    /** By the parity of the round, the sending thread and the receiving region. */
    private final RegionMailbox[][][] boxes;

    RegionExchange(LinkTable linkTable, RegionPartition partition) {
        this.linkTable = linkTable;
        this.partition = partition;
        boxes = new RegionMailbox[2][partition.threads()][partition.regions()];
        for (int thread = 0; thread < partition.threads(); thread++) {
            Arrays.setAll(boxes[0][thread], region -> new RegionMailbox());
            Arrays.setAll(boxes[1][thread], region -> new RegionMailbox());
        }
    }

    /** Posts what a region has filed for the border in a cycle. Returns whether there was anything. */
    boolean post(FlitRegion from, int thread, long now, int round) {
        RegionMailbox[] to = boxes[round & 1][thread];
        long arrives = now + linkTable.lookAhead;
        LongBatch flits = from.links.flits.at(now, LinkTable.BORDER);
        for (int i = 0, end = flits.size(); i < end; i++) {
            to[regionOf(flits.get(i))].postFlit(flits.get(i), arrives, from.packets);
        }
        LongBatch credits = from.links.credits.at(now, LinkTable.BORDER);
        for (int i = 0, end = credits.size(); i < end; i++) {
            to[regionOf(credits.get(i))].postCredit(Flit.channel(credits.get(i)), arrives);
        }
        boolean posted = flits.size() + credits.size() > 0;
        from.links.flits.clear(now, LinkTable.BORDER);
        from.links.clearCredits(now, LinkTable.BORDER);
        return posted;
    }

    private int regionOf(long flitOrCredit) {
        return partition.regionOf(linkTable.port(Flit.channel(flitOrCredit)));
    }

    /** Gives a region what was posted for it in the round before the given one. */
    void collect(FlitRegion to, int round) {
        for (RegionMailbox[] ofThread : boxes[~round & 1]) {
            ofThread[to.number].emptyInto(to.links, to.packets);
        }
    }
}
