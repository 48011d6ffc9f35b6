package dev.heddle.engine.host;

import dev.heddle.workload.traffic.Workload;

/** Its front is the stream's present packet. It draws the next only on demand, with its true creation time, so overload costs no memory. */
final class UnboundedSourceQueue extends SourceQueue {
    /** Whether the stream's present packet has been counted, and waits. */
    private boolean waits;

    UnboundedSourceQueue(int endpoint, int traffic, Workload workload, HostLayer.Context context, HostRegion region) {
        super(endpoint, traffic, workload, context, region);
    }

    @Override
    public boolean poll(long now) {
        while (!waits && stream.time <= now) {
            waits = admits(true);
            if (!waits) {
                giveUp(now);
                stream.advance();
            }
        }
        return waits;
    }

    @Override
    public boolean isKnownInAdvance() {
        return isOpenLoop();
    }

    @Override
    public long readyAt() {
        return stream.time;
    }

    @Override
    public int destination() {
        return stream.destination;
    }

    @Override
    public int size() {
        return stream.size;
    }

    @Override
    long removeFront() {
        long created = stream.time;
        waits = false;
        stream.advance();
        return created;
    }

    @Override
    long countUntil(long end) {
        long left = 0;
        for (; poll(end - 1); left++) {
            removeFront();
        }
        return left;
    }
}
