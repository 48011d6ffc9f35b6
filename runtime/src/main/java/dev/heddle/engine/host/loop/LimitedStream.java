package dev.heddle.engine.host.loop;

import dev.heddle.workload.traffic.ArrivalProcess;
import dev.heddle.workload.traffic.PacketStream;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * A stream with a limit on its outstanding packets. Packet k is created no sooner than the (k - limit)th has ended, and
 * the stream's clock stands still while it waits for that.
 */
final class LimitedStream extends PacketStream {
    private final PacketStream unlimited;

    /** When the packets ended whose places are not yet taken again, in order. */
    private final Queue<Long> freed = new ArrayDeque<>();

    private int neverUsed;
    private long paused;
    private boolean waits;

    LimitedStream(PacketStream unlimited, int limit) {
        this.unlimited = unlimited;
        neverUsed = limit;
    }

    @Override
    public void advance() {
        unlimited.advance();
        destination = unlimited.destination;
        size = unlimited.size;
        time = ArrivalProcess.NEVER;
        if (unlimited.time == ArrivalProcess.NEVER) {
            return;
        }
        if (neverUsed > 0) {
            neverUsed--;
            createFrom(0);
        } else if (freed.isEmpty()) {
            waits = true;
        } else {
            createFrom(freed.remove());
        }
    }

    /** One of its packets has ended. Returns whether that lets the present one be created. */
    boolean release(long now) {
        boolean waited = waits;
        if (waited) {
            createFrom(now);
        } else {
            freed.add(now);
        }
        return waited;
    }

    private void createFrom(long earliest) {
        time = Math.max(unlimited.time + paused, earliest);
        paused = time - unlimited.time;
        waits = false;
    }

    @Override
    public double meanGap() {
        return Double.POSITIVE_INFINITY;
    }
}
