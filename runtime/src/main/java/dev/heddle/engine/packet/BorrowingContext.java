package dev.heddle.engine.packet;

import dev.heddle.infiniband.qos.Qos;
import dev.heddle.metric.BoundedSeries;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** What the {@link BorrowedLanes} of all ports share: the policy, the count of borrows, and the clock of the periods. */
final class BorrowingContext {
    final List<Qos.Lane> lanes;
    final int sharedLanes;
    final int fullBlocks;
    final int bufferPackets;
    final PacketEventListener probe;

    /** By lane, within the window. */
    final long[] borrows;

    /** The lowest dynamic threshold of any port, from each time at which it changed. */
    final BoundedSeries lowestThreshold = new BoundedSeries();

    private final long period;
    private final MeasurementWindow window;
    private final LongConsumer schedulePeriodEnd;
    private List<BorrowedLanes> unsettled = new ArrayList<>();
    private List<BorrowedLanes> ending = new ArrayList<>();
    private int lowest;

    BorrowingContext(
            PacketFabric fabric, MeasurementWindow window, PacketEventListener probe, LongConsumer schedulePeriodEnd) {
        this.window = window;
        this.probe = probe;
        this.schedulePeriodEnd = schedulePeriodEnd;
        lanes = fabric.qos().lanes();
        sharedLanes = IntStream.range(0, lanes.size())
                .filter(lane -> lanes.get(lane).shared())
                .map(lane -> 1 << lane)
                .sum();
        fullBlocks = fabric.hardware().fullBlocks();
        bufferPackets = fabric.hardware().bufferPackets();
        borrows = new long[lanes.size()];
        period = fabric.qos().period();
    }

    void attachTo(OutputPort port) {
        if (lanes.stream().anyMatch(lane -> lane.threshold().borrows())) {
            BorrowedLanes borrowedLanes = new BorrowedLanes(port, this, window);
            port.borrowedLanes = borrowedLanes;
            watch(borrowedLanes, 0);
        }
    }

    void countBorrow(long now, int port, int lane, int shared) {
        borrows[lane] += window.contains(now) ? 1 : 0;
        probe.borrowed(now, port, lane, shared);
    }

    /** Has a port looked at when this period ends. Periods in which no port asks for that cost nothing. */
    void watch(BorrowedLanes borrowedLanes, long now) {
        if (period > 0 && !borrowedLanes.unsettled) {
            if (unsettled.isEmpty()) {
                schedulePeriodEnd.accept((now / period + 1) * period);
            }
            borrowedLanes.unsettled = true;
            unsettled.add(borrowedLanes);
        }
    }

    /** Returns the ports whose thresholds may have changed; valid until the next call. */
    List<BorrowedLanes> endPeriod(long now) {
        List<BorrowedLanes> ended = unsettled;
        unsettled = ending;
        unsettled.clear();
        ending = ended;
        int least = bufferPackets;
        for (BorrowedLanes borrowedLanes : ended) {
            int threshold = borrowedLanes.endPeriod(now);
            least = Math.min(least, threshold);
            borrowedLanes.unsettled = false;
            if (threshold < bufferPackets) {
                watch(borrowedLanes, now);
            }
        }
        if (least != lowest) {
            lowest = least;
            lowestThreshold.add(Clock.PICOSECONDS.inUnits((double) now), least);
        }
        return ended;
    }
}
