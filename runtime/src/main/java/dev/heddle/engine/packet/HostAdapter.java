package dev.heddle.engine.packet;

import dev.heddle.engine.host.SourceQueue;
import dev.heddle.infiniband.link.InfiniBandStandard;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    /** Only a host with an injection limit has one. */
    private final @Nullable HostBus bus;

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
        bus = fabric.hardware().hasInjectionLimit(port.number)
                ? new HostBus(fabric.hardware().sendRate(port.number), turn.length)
                : null;
    }

    /** When a source that has nothing now will have a packet, or the bus will be free for one that waits. */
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
        if (bus == null) {
            fillLanes(waitingLanes, now);
        } else if (bus.freeAt() <= now) {
            carryOne(bus, waitingLanes, now);
        }
        nextCreation = Long.MAX_VALUE;
        holdingBack = false;
        for (SourceQueue source : sources) {
            holdingBack |= source.created() <= now;
            nextCreation = source.created() <= now ? nextCreation : Math.min(nextCreation, source.created());
        }
        if (bus != null && holdingBack && bus.freeAt() > now) {
            nextCreation = Math.min(nextCreation, bus.freeAt());
        }
    }

    private void fillLanes(int waitingLanes, long now) {
        for (int rest = waitingLanes; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            while (hasPacketThatFits(lane, now)) {
                take(lane, now);
            }
        }
    }

    private void carryOne(HostBus free, int waitingLanes, long now) {
        int ready = 0;
        for (int rest = waitingLanes; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            ready |= hasPacketThatFits(lane, now) ? 1 << lane : 0;
        }
        if (ready != 0) {
            int lane = free.nextLane(ready);
            free.carry(lane, sources[turn[lane]].size(), now);
            take(lane, now);
        }
    }

    /** Gives the turn to the lane's next source that has a packet, if any has. */
    private boolean hasPacketThatFits(int lane, long now) {
        for (int passed = 0, i = turn[lane]; passed < sources.length; passed++, i = after(i)) {
            if (lanes[i] == lane && sources[i].poll(now)) {
                turn[lane] = i;
                BorrowedLanes borrowedLanes = port.borrowedLanes;
                int room =
                        bufferBlocks * (1 + (borrowedLanes == null ? 0 : Integer.bitCount(borrowedLanes.inUse(lane))));
                return port.backlogs[lane].value() + InfiniBandStandard.blocks(sources[i].size()) <= room;
            }
        }
        return false;
    }

    private void take(int lane, long now) {
        int i = turn[lane];
        port.enqueue(i, pool.create(sources[i], lane, seeds[i], now), now);
        turn[lane] = after(i);
    }

    private int after(int source) {
        return source + 1 == sources.length ? 0 : source + 1;
    }
}
