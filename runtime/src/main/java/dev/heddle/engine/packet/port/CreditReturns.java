package dev.heddle.engine.packet.port;

import dev.heddle.engine.IntList;
import dev.heddle.engine.LongBatch;
import dev.heddle.engine.packet.event.WindowGrid;
import dev.heddle.engine.packet.state.LookAhead;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.routing.Channel;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The credits that reach a region's ports within one window. Each waits in a list of its port until that next looks, so it is an
 * event only for a port that needs it.
 *
 * <p>Most need not even wait. If a channel has more credits than its port can spend before a further one comes, and nothing else
 * reads them, that one may be counted at once. Credits that were counted early do not spoil the test: until the first of them
 * has come, its own test holds.
 */
public final class CreditReturns {
    private static final int BLOCK_BITS = 10;
    private static final int CHANNEL_BITS = 8;

    private final RegionState region;
    private final PortTable ports;
    private final LookAhead lookAhead;
    private final boolean countsEarly;

    /** The entries that wait, and for each the next of the same port, in the order of time. */
    private final LongBatch waiting = new LongBatch();

    private final IntList next = new IntList();
    private long windowStart;

    public CreditReturns(RegionState region) {
        this.region = region;
        ports = region.ports();
        lookAhead = region.subnet().lookAhead;
        countsEarly = region.subnet().shortcuts.earlyCredits();
    }

    /** Counts a credit that comes at the given time, if that can make no difference. Returns whether it has. */
    boolean countEarly(int port, int channel, int blocks, long due) {
        boolean counts = countsEarly && ports.credits(port, channel) >= lookAhead.mostBlocks(due - windowStart);
        if (counts) {
            ports.addCredits(port, channel, blocks);
        }
        return counts;
    }

    /** As an event. */
    static long credit(int port, int channel, int blocks) {
        return ((long) port << CHANNEL_BITS | channel) << BLOCK_BITS | blocks;
    }

    static int port(long credit) {
        return (int) (WindowGrid.event(credit) >>> (CHANNEL_BITS + BLOCK_BITS));
    }

    private static int channel(long credit) {
        return (int) credit >>> BLOCK_BITS & ((1 << CHANNEL_BITS) - 1);
    }

    private static int blocks(long credit) {
        return (int) credit & ((1 << BLOCK_BITS) - 1);
    }

    public void beginWindow() {
        windowStart = region.events().windowStart();
        LongBatch due = region.events().takeCredits();
        for (int i = 0, end = due.size(); i < end; i++) {
            long credit = due.get(i);
            if (!countEarly(port(credit), channel(credit), blocks(credit), windowStart + WindowGrid.offset(credit))) {
                file(port(credit), credit);
            }
        }
    }

    private void file(int port, long credit) {
        int before = PortTable.NONE;
        int after = ports.firstCredit(port);
        while (after != PortTable.NONE && waiting.get(after) < credit) {
            before = after;
            after = next.get(after);
        }
        if (before == PortTable.NONE) {
            ports.firstCredit(port, waiting.size());
        } else {
            next.set(before, waiting.size());
        }
        waiting.add(credit);
        next.add(after);
        if (ports.isListening(port)) {
            region.wake(port, windowStart + WindowGrid.offset(credit));
        }
    }

    /** Gives a port the credits that have come by now. */
    void collect(int port, long now) {
        while (nextArrival(port) <= now) {
            int first = ports.firstCredit(port);
            ports.addCredits(port, channel(waiting.get(first)), blocks(waiting.get(first)));
            ports.firstCredit(port, next.get(first));
        }
    }

    /** Within this window; {@link Long#MAX_VALUE} if there is none. */
    long nextArrival(int port) {
        int first = ports.firstCredit(port);
        return first == PortTable.NONE ? Long.MAX_VALUE : windowStart + WindowGrid.offset(waiting.get(first));
    }

    public void endWindow() {
        for (int i = 0, end = waiting.size(); i < end; i++) {
            collect(port(waiting.get(i)), Long.MAX_VALUE - 1);
        }
        waiting.clear();
        next.truncate(0);
    }

    /** Between windows, the blocks that are on their way back to each channel that has any. */
    public Map<Channel, Integer> underWay() {
        return region.events()
                .creditsUnderWay()
                .boxed()
                .collect(Collectors.toMap(
                        credit -> new Channel(port(credit), channel(credit)), CreditReturns::blocks, Integer::sum));
    }
}
