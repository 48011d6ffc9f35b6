package dev.heddle.engine.packet.port;

import dev.heddle.engine.host.AcknowledgementQueue;
import dev.heddle.engine.host.Endpoint;
import dev.heddle.engine.host.PacketSource;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves an endpoint's packets from its sources into the lane buffers of its port, the sources taking turns. A lane takes one
 * bufferful, and one more for each lane that it borrows; the rest waits at its source.
 */
final class HostAdapter {
    final @Nullable LaneThrottles throttles;
    final @Nullable AcknowledgementQueue acknowledgements;

    private final Context context;
    private final int port;
    private final PacketSource[] sources;
    private final int[] lanes;
    private final int[] seeds;

    /** Only an endpoint with an injection limit has one. */
    private final @Nullable HostBus bus;

    /** By lane, the source whose packet comes next. */
    private final int[] turn;

    private long nextCreation;

    /** Whether a packet waits at its source for room. */
    private boolean holdingBack;

    /** What the adapters of a region share. */
    record Context(
            RegionState region, OutputArbiters arbiters, BorrowingContext borrowing, IntUnaryOperator laneOfFlow) {}

    HostAdapter(Endpoint endpoint, Context context) {
        this.context = context;
        PortHardware hardware = context.region().subnet().hardware;
        port = hardware.network().endpointPort(endpoint.number());
        sources = endpoint.sources().toArray(PacketSource[]::new);
        lanes = Stream.of(sources)
                .mapToInt(PacketSource::flow)
                .map(context.laneOfFlow())
                .toArray();
        seeds = Stream.of(sources).mapToInt(PacketSource::seed).toArray();
        turn = new int[context.region().ports().lanes()];
        bus = hardware.hasInjectionLimit(port) ? new HostBus(hardware.sendRate(port), turn.length) : null;
        throttles = endpoint.gates().isEmpty()
                ? null
                : new LaneThrottles(port, endpoint.gates(), context.region(), context.arbiters());
        acknowledgements = endpoint.acknowledgements();
    }

    /** When a source that has nothing now will have a packet, or the bus will be free for one that waits. */
    long nextCreation() {
        return nextCreation;
    }

    /** A source will have a packet at a time that it did not know of before. */
    void expect(long time) {
        nextCreation = Math.min(nextCreation, time);
    }

    boolean hasAcknowledgement() {
        return acknowledgements != null && !acknowledgements.isEmpty();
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
        for (PacketSource source : sources) {
            long readyAt = source.readyAt();
            holdingBack |= readyAt <= now;
            nextCreation = readyAt <= now ? nextCreation : Math.min(nextCreation, readyAt);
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
                int room = context.region().subnet().hardware.bufferBlocks()
                        * Integer.bitCount(context.borrowing().ways(port, lane));
                return context.region().ports().backlog(port, lane) + InfiniBandStandard.blocks(sources[i].size())
                        <= room;
            }
        }
        return false;
    }

    private void take(int lane, long now) {
        int i = turn[lane];
        PacketPool packets = context.region().packets();
        int packet = packets.create(sources[i], lane, seeds[i], now);
        packets.input(packet, i);
        context.arbiters().enqueue(port, packet, now);
        turn[lane] = after(i);
    }

    private int after(int source) {
        return source + 1 == sources.length ? 0 : source + 1;
    }
}
