package dev.heddle.engine.host;

import dev.heddle.workload.traffic.Workload;
import java.util.Arrays;

/** Holds so many packets, and blocks those that find it full. */
final class BoundedSourceQueue extends SourceQueue {
    private final int limit;

    /** A ring of (creation time, destination and size), as large as it has had to be. */
    private long[] ring = new long[2];

    private int front;
    private int waiting;

    BoundedSourceQueue(int endpoint, int traffic, Workload workload, HostLayer.Context context, HostRegion region) {
        super(endpoint, traffic, workload, context, region);
        limit = workload.queueLimit();
    }

    @Override
    public boolean poll(long now) {
        // A packet of this very tick is not blocked yet: the fabric may still take some from the queue.
        while (stream.time < now || (stream.time == now && waiting < limit)) {
            if (admits(waiting < limit)) {
                push();
            }
            stream.advance();
        }
        return waiting > 0;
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
    public int size() {
        return (int) ring[front + 1];
    }

    @Override
    long removeFront() {
        long created = ring[front];
        front = (front + 2) & (ring.length - 1);
        waiting--;
        return created;
    }

    @Override
    long countUntil(long end) {
        for (poll(end - 1); stream.time < end; stream.advance()) {
            admits(false);
        }
        return waiting;
    }
}
