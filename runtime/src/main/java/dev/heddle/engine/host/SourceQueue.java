package dev.heddle.engine.host;

import dev.heddle.value.MeasurementWindow;
import dev.heddle.value.RandomStreams;
import dev.heddle.workload.traffic.Delivery;
import dev.heddle.workload.traffic.DropCause;
import dev.heddle.workload.traffic.HostReachability;
import dev.heddle.workload.traffic.PacketStream;
import dev.heddle.workload.traffic.Workload;
import java.util.Arrays;

/**
 * The queue of one traffic at one endpoint. An unbounded queue holds only its front packet and draws the next on demand,
 * with its true creation time, so overload costs no memory.
 */
final class SourceQueue extends PacketSource {

    private static final int OVERRUN_PACKETS = 8;
    private static final double OVERRUN_SHARE = 0.02;

    private final PacketStream stream;

    private final HostReachability reach;
    private final int limit;

    /** A ring of (creation time, destination and size), as large as it has had to be. */
    private long[] ring = new long[2];

    private int front;
    private int waiting;

    /** The creation time of the last packet that was sent without waiting. */
    private long busySince;

    SourceQueue(int endpoint, int traffic, Workload workload, HostLayer.Context context, HostRegion region) {
        super(endpoint, traffic, context.seed(), region);
        stream = workload.open(endpoint, context.horizon(), RandomStreams.of(context.seed(), traffic, endpoint, 0));
        reach = context.reach();
        limit = workload.queueLimit();
        stream.advance();
    }

    @Override
    public boolean poll(long now) {
        // A packet of this very tick is not blocked yet: the fabric may still take some from the queue.
        while (stream.time <= now
                && (limit == Workload.UNBOUNDED ? waiting == 0 : waiting < limit || stream.time < now)) {
            admit();
        }
        return waiting > 0;
    }

    /** A host that is down creates no packets, and none are created for it. */
    private void admit() {
        if (reach.isAlive(endpoint, stream.time, stream.time)
                && reach.isAlive(stream.destination, stream.time, stream.time)) {
            create();
        }
        stream.advance();
    }

    private void create() {
        if (!reach.joins(endpoint, stream.destination)) {
            counters().unreachable(stream.time, stream.size);
        } else if (limit != Workload.UNBOUNDED && waiting == limit) {
            counters().blocked(stream.time, stream.size);
        } else {
            counters().queued(stream.time, stream.size, endpoint, stream.destination);
            push();
        }
    }

    @Override
    void dropAll(long now) {
        while (waiting > 0 || poll(now)) {
            counters().lost(now, take(now), DropCause.UNREACHABLE);
        }
    }

    private void push() {
        if (2 * waiting == ring.length) {
            long[] larger = Arrays.copyOf(ring, 2 * ring.length);
            System.arraycopy(ring, 0, larger, ring.length, front);
            ring = larger;
        }
        int slot = (front + 2 * waiting++) & (ring.length - 1);
        ring[slot] = stream.time;
        ring[slot + 1] = (long) stream.destination << Integer.SIZE | stream.size;
    }

    @Override
    public long readyAt() {
        return waiting > 0 ? ring[front] : stream.time;
    }

    @Override
    public int destination() {
        return (int) (ring[front + 1] >> Integer.SIZE);
    }

    @Override
    public int message() {
        return Delivery.NO_MESSAGE;
    }

    @Override
    public int size() {
        return (int) ring[front + 1];
    }

    @Override
    public long take(long now) {
        long created = ring[front];
        if (created == now) {
            busySince = now;
        }
        front = (front + 2) & (ring.length - 1);
        waiting--;
        return created;
    }

    /** Whether every packet since the given time has had to wait, and the source is behind by more than chance. */
    boolean isOverrun(long since, long now) {
        if (busySince > since) {
            return false;
        }
        double behind = (double) (now - readyAt());
        return behind > Math.max(OVERRUN_PACKETS * stream.meanGap(), OVERRUN_SHARE * (double) (now - busySince));
    }

    /** Whether every packet created before the given time has been counted. */
    boolean hasCounted(long time) {
        return stream.time >= time;
    }

    /** Counts what is still queued at the end of a run. */
    void close(long end, MeasurementWindow window) {
        long left = 0;
        while (poll(end - 1) && limit == Workload.UNBOUNDED) {
            take(end - 1);
            left++;
        }
        while (stream.time < end) {
            admit();
        }
        counters().leftOver(left + waiting);
        if (!reach.isAlive(endpoint, window.start(), Math.min(end, window.end()) - 1)) {
            counters().fairness().leaveOut(endpoint);
        }
    }
}
