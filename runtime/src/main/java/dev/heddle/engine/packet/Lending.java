package dev.heddle.engine.packet;

import dev.heddle.metric.Clock;
import dev.heddle.metric.Series;
import dev.heddle.metric.Window;
import dev.heddle.qos.Qos;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** What the {@link Loans} of all ports share: the policy, the count of borrows, and the clock of the periods. */
final class Lending {
    final List<Qos.Lane> lanes;
    final int sharedLanes;
    final int fullBlocks;
    final int bufferPackets;
    final Probe probe;

    /** By lane, within the window. */
    final long[] borrows;

    /** The lowest dynamic threshold of any port, from each time at which it changed. */
    final Series lowestThreshold = new Series();

    private final long period;
    private final Window window;
    private final LongConsumer schedulePeriodEnd;
    private List<Loans> unsettled = new ArrayList<>();
    private List<Loans> ending = new ArrayList<>();
    private int lowest;

    Lending(PacketFabric fabric, Window window, Probe probe, LongConsumer schedulePeriodEnd) {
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

    void equip(OutputPort port) {
        if (lanes.stream().anyMatch(lane -> lane.threshold().borrows())) {
            Loans loans = new Loans(port, this, window);
            port.loans = loans;
            watch(loans, 0);
        }
    }

    void countBorrow(long now, int port, int lane, int shared) {
        borrows[lane] += window.contains(now) ? 1 : 0;
        probe.borrowed(now, port, lane, shared);
    }

    /** Has a port looked at when this period ends. Periods in which no port asks for that cost nothing. */
    void watch(Loans loans, long now) {
        if (period > 0 && !loans.unsettled) {
            if (unsettled.isEmpty()) {
                schedulePeriodEnd.accept((now / period + 1) * period);
            }
            loans.unsettled = true;
            unsettled.add(loans);
        }
    }

    /** Returns the ports whose thresholds may have changed; valid until the next call. */
    List<Loans> endPeriod(long now) {
        List<Loans> ended = unsettled;
        unsettled = ending;
        unsettled.clear();
        ending = ended;
        int least = bufferPackets;
        for (Loans loans : ended) {
            int threshold = loans.endPeriod(now);
            least = Math.min(least, threshold);
            loans.unsettled = false;
            if (threshold < bufferPackets) {
                watch(loans, now);
            }
        }
        if (least != lowest) {
            lowest = least;
            lowestThreshold.add(Clock.PICOSECONDS.inUnits((double) now), least);
        }
        return ended;
    }
}
