package dev.heddle.engine.packet;

import dev.heddle.engine.host.SourceQueue;
import dev.heddle.infiniband.link.InfiniBandStandard;
import java.util.List;

/**
 * Moves a host's packets from its sources into the lane buffers of its port, the sources taking turns. A lane takes one
 * bufferful, and one more for each lane that it borrows; the rest waits at its source.
 */
final class HostAdapter {
    private final OutputPort port;
    private final SourceQueue[] sources;
    private final int[] lanes;
    private final int[] seeds;
    private final int bufferBlocks;
    private final PacketPool pool;

    /** By lane, the source whose packet comes next. */
    private final int[] turn;

    private long nextCreation;

    /** Whether a packet waits at its source for room. */
    private boolean holdingBack;

    HostAdapter(OutputPort port, List<SourceQueue> sources, PacketFabric fabric, PacketPool pool) {
        this.port = port;
        this.sources = sources.toArray(SourceQueue[]::new);
        this.pool = pool;
        lanes = sources.stream()
                .mapToInt(source -> fabric.laneOfTraffic(source.traffic()))
                .toArray();
        seeds = sources.stream().mapToInt(SourceQueue::seed).toArray();
        bufferBlocks = fabric.hardware().bufferBlocks();
        turn = new int[fabric.qos().lanes().size()];
    }

    /** When a source that has nothing now will have a packet. */
    long nextCreation() {
        return nextCreation;
    }

    /** Takes each packet that was created before now as it would have been taken then. No room has come free since. */
    void catchUp(long now) {
        while (nextCreation < now) {
            poll(nextCreation);
        }
    }

    void fill(long now) {
        catchUp(now);
        if (holdingBack || now >= nextCreation) {
            poll(now);
        }
    }

    private void poll(long now) {
        int waitingLanes = 0;
        for (int i = 0; i < sources.length; i++) {
            waitingLanes |= sources[i].poll(now) ? 1 << lanes[i] : 0;
        }
        for (; waitingLanes != 0; waitingLanes &= waitingLanes - 1) {
            fill(Integer.numberOfTrailingZeros(waitingLanes), now);
        }
        nextCreation = Long.MAX_VALUE;
        holdingBack = false;
        for (SourceQueue source : sources) {
            holdingBack |= source.created() <= now;
            nextCreation = source.created() <= now ? nextCreation : Math.min(nextCreation, source.created());
        }
    }

    private void fill(int lane, long now) {
        BorrowedLanes borrowedLanes = port.borrowedLanes;
        int room = bufferBlocks * (1 + (borrowedLanes == null ? 0 : Integer.bitCount(borrowedLanes.inUse(lane))));
        for (int passed = 0, i = turn[lane];
                passed < sources.length;
                passed++, i = i + 1 == sources.length ? 0 : i + 1) {
            if (lanes[i] == lane && sources[i].poll(now)) {
                turn[lane] = i;
                if (port.backlogs[lane].value() + InfiniBandStandard.blocks(sources[i].size()) > room) {
                    return;
                }
                port.enqueue(i, pool.create(sources[i], lane, seeds[i], now), now);
                passed = -1;
            }
        }
    }
}
