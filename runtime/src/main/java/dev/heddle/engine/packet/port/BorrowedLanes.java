package dev.heddle.engine.packet.port;

import dev.heddle.engine.packet.state.TimeWeightedCounters;
import dev.heddle.infiniband.borrowing.BorrowingThreshold;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.value.MeasurementWindow;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The thresholds of one port, and its shared lanes that are on loan.
 *
 * <p>A lane <em>uses</em> as many shared lanes as it has reached thresholds, as far as some are free. One that it no
 * longer uses stays its own until its packets have left that lane's buffer downstream, and is then released.
 */
public final class BorrowedLanes {
    /** By lane: its threshold in packets, 0 if it never borrows; and how many lanes it holds. */
    public final TimeWeightedCounters thresholds;

    public final TimeWeightedCounters holdings;

    /** Whether the next end of a period can change a threshold. */
    boolean unsettled;

    final int port;

    private final BorrowingContext borrowing;
    private final int[] held;
    private final int[] used;
    private final int[] owner;
    private int free;

    /** By lane, in blocks and within this period: the lowest backlog, and the greatest rise over an earlier low. */
    private final int[] low;

    private final int[] burst;

    BorrowedLanes(int port, BorrowingContext borrowing, MeasurementWindow window) {
        this.port = port;
        this.borrowing = borrowing;
        List<Qos.Lane> lanes = borrowing.lanes;
        thresholds = new TimeWeightedCounters(lanes.size(), window);
        IntStream.range(0, lanes.size())
                .forEach(lane ->
                        thresholds.set(lane, 0, lanes.get(lane).threshold().initial()));
        holdings = new TimeWeightedCounters(lanes.size(), window);
        held = new int[lanes.size()];
        used = new int[lanes.size()];
        low = new int[lanes.size()];
        burst = new int[lanes.size()];
        owner = IntStream.range(0, lanes.size()).toArray();
        free = borrowing.sharedLanes;
    }

    /** One bit for each shared lane on which a lane may send. */
    int inUse(int lane) {
        return used[lane];
    }

    /** The borrower of a lent lane; any other lane's owner is itself. */
    int owner(int lane) {
        return owner[lane];
    }

    public boolean anyOnLoan() {
        return free != borrowing.sharedLanes;
    }

    /** Follows the backlogs as they stand once all that can leave has left. Returns whether a lane gained another. */
    boolean review(long now) {
        for (int lane = 0; lane < held.length; lane++) {
            int backlog = borrowing.ports.backlog(port, lane);
            low[lane] = Math.min(low[lane], backlog);
            if (backlog - low[lane] > burst[lane]) {
                burst[lane] = backlog - low[lane];
                borrowing.watch(this, now);
            }
            release(lane, now);
        }
        boolean gained = false;
        for (int lane = 0; lane < held.length; lane++) {
            gained |= borrow(lane, now);
        }
        return gained;
    }

    private int wanted(int lane) {
        int threshold = thresholds.value(lane);
        if (threshold == 0) {
            return 0;
        }
        int backlog = borrowing.ports.backlog(port, lane) / borrowing.fullBlocks;
        int inForce = borrowing.lanes.get(lane).threshold().inForce(threshold, backlog, used[lane] != 0);
        return BorrowingThreshold.reached(backlog, inForce, borrowing.bufferPackets);
    }

    /** The lowest lanes held are the ones in use. */
    private static int lowest(int lanes, int count) {
        int rest = lanes;
        for (int i = 0; i < count && rest != 0; i++) {
            rest &= rest - 1;
        }
        return lanes & ~rest;
    }

    private void release(int lane, long now) {
        for (int idle = held[lane] == 0 ? 0 : held[lane] & ~lowest(held[lane], wanted(lane));
                idle != 0;
                idle &= idle - 1) {
            int shared = Integer.numberOfTrailingZeros(idle);
            if (borrowing.ports.isEmptyDownstream(port, shared)) {
                transfer(lane, shared, now);
                owner[shared] = shared;
                borrowing.listener.released(now, port, lane, shared);
            }
        }
    }

    private boolean borrow(int lane, long now) {
        int wanted = wanted(lane);
        while (Integer.bitCount(held[lane]) < wanted && free != 0) {
            int shared = Integer.numberOfTrailingZeros(free);
            transfer(lane, shared, now);
            owner[shared] = lane;
            borrowing.countBorrow(now, port, lane, shared);
        }
        int before = used[lane];
        used[lane] = lowest(held[lane], wanted);
        return (used[lane] & ~before) != 0;
    }

    private void transfer(int lane, int shared, long now) {
        free ^= 1 << shared;
        held[lane] ^= 1 << shared;
        holdings.set(lane, now, Integer.bitCount(held[lane]));
    }

    /** Sets the dynamic thresholds from the period's bursts, rounded up to full-size packets, and returns their value. */
    int endPeriod(long now) {
        int bursts = 0;
        for (int lane = 0; lane < held.length; lane++) {
            bursts += burst[lane];
            burst[lane] = 0;
            low[lane] = borrowing.ports.backlog(port, lane);
        }
        int next = BorrowingThreshold.after(
                (bursts + borrowing.fullBlocks - 1) / borrowing.fullBlocks, borrowing.bufferPackets);
        for (int lane = 0; lane < held.length; lane++) {
            if (borrowing.lanes.get(lane).threshold().isDynamic()) {
                setThreshold(lane, next, now);
            }
        }
        return next;
    }

    /** A lane whose reservation is accepted starts again from its initial threshold. */
    public void restart(int lane, long now) {
        setThreshold(lane, borrowing.lanes.get(lane).threshold().initial(), now);
        borrowing.watch(this, now);
    }

    private void setThreshold(int lane, int threshold, long now) {
        if (thresholds.value(lane) != threshold) {
            thresholds.set(lane, now, threshold);
            borrowing.listener.thresholdChanged(now, port, lane, threshold);
        }
    }
}
