package dev.heddle.engine.host;

import dev.heddle.engine.host.loop.ClosedLoops;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.value.RandomStreams;
import dev.heddle.workload.traffic.DropCause;
import dev.heddle.workload.traffic.HostReachability;
import dev.heddle.workload.traffic.PacketStream;
import dev.heddle.workload.traffic.Workload;
import org.apache.commons.rng.UniformRandomProvider;

/** The queue of one traffic at one endpoint. It draws packets from the traffic's stream as time passes, and counts them. */
abstract class SourceQueue extends PacketSource {
    private static final int OVERRUN_PACKETS = 8;
    private static final double OVERRUN_SHARE = 0.02;

    final PacketStream stream;

    private final HostReachability reach;
    private final boolean isClosedLoop;

    /** The creation time of the last packet that was sent without waiting. */
    private long busySince;

    SourceQueue(int endpoint, int traffic, Workload workload, HostLayer.Context context, HostRegion region) {
        super(endpoint, traffic, context.seed(), region);
        UniformRandomProvider random = RandomStreams.of(context.seed(), traffic, endpoint, 0);
        ClosedLoops loops = region.loopsOf(traffic);
        stream = loops == null
                ? workload.open(endpoint, context.horizon(), random)
                : loops.open(traffic, endpoint, context.horizon(), random);
        isClosedLoop = workload.isClosedLoop();
        reach = context.reach();
        stream.advance();
    }

    static SourceQueue open(
            int endpoint, int traffic, Workload workload, HostLayer.Context context, HostRegion region) {
        return workload.queueLimit() == Workload.UNBOUNDED
                ? new UnboundedSourceQueue(endpoint, traffic, workload, context, region)
                : new BoundedSourceQueue(endpoint, traffic, workload, context, region);
    }

    /** Counts the stream's present packet, and returns whether it joins the queue. A host that is down creates no packets, and none are created for it. */
    final boolean admits(boolean hasRoom) {
        long time = stream.time;
        if (!reach.isAlive(endpoint, time, time) || !reach.isAlive(stream.destination, time, time)) {
            return false;
        }
        if (!reach.joins(endpoint, stream.destination)) {
            counters().unreachable(time, stream.size);
            return false;
        }
        if (hasRoom) {
            counters().queued(time, stream.size, endpoint, stream.destination);
        } else {
            counters().blocked(time, stream.size);
        }
        return hasRoom;
    }

    @Override
    public final int message() {
        return stream.ticket;
    }

    /** Whether its packets do not wait for others. */
    final boolean isOpenLoop() {
        return !isClosedLoop;
    }

    /** The stream's present packet will never be sent. */
    final void giveUp(long now) {
        if (isClosedLoop) {
            region.reportLoss(this, stream, now);
        }
    }

    @Override
    public final long take(long now) {
        long created = removeFront();
        busySince = created == now ? now : busySince;
        return created;
    }

    /** Returns when that was created. */
    abstract long removeFront();

    @Override
    final void dropAll(long now) {
        while (poll(now)) {
            giveUp(now);
            counters().lost(now, take(now), DropCause.UNREACHABLE);
        }
    }

    /** Whether every packet since the given time has had to wait, and the source is behind by more than chance. */
    final boolean isOverrun(long since, long now) {
        double behind = (double) (now - readyAt());
        return busySince <= since
                && behind > Math.max(OVERRUN_PACKETS * stream.meanGap(), OVERRUN_SHARE * (double) (now - busySince));
    }

    /** Whether every packet created before the given time has been counted. */
    final boolean hasCounted(long time) {
        return stream.time >= time;
    }

    /** Counts the packets created before the end of the run, and returns how many of them are still queued. */
    abstract long countUntil(long end);

    final void close(long end, MeasurementWindow window) {
        counters().leftOver(countUntil(end));
        if (!reach.isAlive(endpoint, window.start(), Math.min(end, window.end()) - 1)) {
            counters().fairness().leaveOut(endpoint);
        }
    }
}
