package dev.heddle.engine.packet;

import dev.heddle.engine.packet.port.BorrowingContext;
import dev.heddle.engine.parallel.GlobalEvents;
import dev.heddle.metric.BoundedSeries;
import dev.heddle.value.Clock;
import java.util.List;

/** Ends the periods of dynamic thresholds, in all regions at once. */
final class ThresholdPeriods implements GlobalEvents {
    /** The lowest dynamic threshold of any port, from each time at which it changed. */
    final BoundedSeries lowestThreshold = new BoundedSeries();

    private final BorrowingContext[] regions;
    private final long period;
    private int lowest;

    /** The period is 0 if no threshold is dynamic. */
    ThresholdPeriods(List<BorrowingContext> regions, long period) {
        this.regions = regions.toArray(BorrowingContext[]::new);
        this.period = period;
    }

    /** A port may ask for the end of the present period at any time, so no round may pass it. */
    long endOfPeriod(long time) {
        return period == 0 ? Long.MAX_VALUE : (time / period + 1) * period;
    }

    @Override
    public long nextTime() {
        long next = Long.MAX_VALUE;
        for (BorrowingContext region : regions) {
            next = Math.min(next, region.periodEnd());
        }
        return next;
    }

    @Override
    public void runUntil(long now) {
        int least = Integer.MAX_VALUE;
        for (BorrowingContext region : regions) {
            least = Math.min(least, region.endPeriod(now));
        }
        if (least != lowest) {
            lowest = least;
            lowestThreshold.add(Clock.PICOSECONDS.inUnits((double) now), least);
        }
    }
}
