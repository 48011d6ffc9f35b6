package dev.heddle.engine.host;

import dev.heddle.metric.TrafficCounters;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.value.RandomStreams;
import dev.heddle.workload.traffic.DropCause;
import dev.heddle.workload.traffic.HostReachability;
import dev.heddle.workload.traffic.PacketStream;
import dev.heddle.workload.traffic.Workload;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The queue of one traffic at one host. An unbounded queue holds only its front packet and draws the next on demand,
 * with its true creation time, so overload costs no memory.
 */
public final class SourceQueue {

    private static final int OVERRUN_PACKETS = 8;
    private static final double OVERRUN_SHARE = 0.02;

    private final int host;
    private final int traffic;
    private final PacketStream stream;
    private final UniformRandomProvider seeds;

    private final HostReachability reach;
    private final int limit;

    private TrafficCounters counters;

    /** A ring of (creation time, destination and size), as large as it has had to be. */
    private long[] ring = new long[2];

    private int front;
    private int waiting;

    /** The creation time of the last packet that was sent without waiting. */
    private long busySince;

    SourceQueue(int host, int traffic, Workload workload, SourceQueues.Context context) {
        this.host = host;
        this.traffic = traffic;
        // Two streams, so that what a host creates never depends on how the fabric treats it.
        this.stream = workload.open(host, context.horizon(), RandomStreams.of(context.seed(), traffic, host, 0));
        this.seeds = RandomStreams.of(context.seed(), traffic, host, 1);
        this.counters = context.trafficCounters().get(traffic);
        this.reach = context.reach();
        this.limit = workload.queueLimit();
        stream.advance();
    }

    public void reportTo(List<TrafficCounters> trafficCounters) {
        counters = trafficCounters.get(traffic);
    }

    public int host() {
        return host;
    }

    /** The index of the traffic in its experiment. */
    public int traffic() {
        return traffic;
    }

    /** Whether a packet is waiting. Call it before {@link #take}, at the same time. */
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
        if (reach.isAlive(host, stream.time, stream.time)
                && reach.isAlive(stream.destination, stream.time, stream.time)) {
            create();
        }
        stream.advance();
    }

    private void create() {
        if (!reach.joins(host, stream.destination)) {
            counters.unreachable(stream.time, stream.size);
        } else if (limit != Workload.UNBOUNDED && waiting == limit) {
            counters.blocked(stream.time, stream.size);
        } else {
            counters.queued(stream.time, stream.size, host, stream.destination);
            push();
        }
    }

    /** Drops all that waits, since the host's link has gone down. */
    public void dropQueue(long now) {
        while (waiting > 0 || poll(now)) {
            counters.lost(now, created(), DropCause.UNREACHABLE);
            take(now);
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

    /** When the front packet was created or, if none waits, when the next will be. */
    public long created() {
        return waiting > 0 ? ring[front] : stream.time;
    }

    public int destination() {
        return (int) (ring[front + 1] >> Integer.SIZE);
    }

    public int size() {
        return (int) ring[front + 1];
    }

    /** A fresh seed, for the random choices of one packet or of the host. */
    public int seed() {
        return seeds.nextInt();
    }

    /** Removes the front packet. */
    public void take(long now) {
        if (ring[front] == now) {
            busySince = now;
        }
        front = (front + 2) & (ring.length - 1);
        waiting--;
    }

    /** Whether every packet since the given time has had to wait, and the source is behind by more than chance. */
    boolean isOverrun(long since, long now) {
        if (busySince > since) {
            return false;
        }
        poll(now);
        double behind = (double) (now - created());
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
        counters.leftOver(left + waiting);
        if (!reach.isAlive(host, window.start(), Math.min(end, window.end()) - 1)) {
            counters.fairness().leaveOut(host);
        }
    }
}
