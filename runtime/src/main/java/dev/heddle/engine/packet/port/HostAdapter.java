package dev.heddle.engine.packet.port;

import dev.heddle.engine.host.AcknowledgementQueue;
import dev.heddle.engine.host.Endpoint;
import dev.heddle.engine.host.PacketSource;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves an endpoint's packets from its sources into the lane buffers of its port, the sources taking turns. A lane takes one
 * bufferful, and one more for each lane that it borrows; the rest waits at its source.
 */
final class HostAdapter {
    /** More would save few wake-ups, and crowd the cache with packets. */
    private static final int MOST_PACKETS_AHEAD = 4;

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

    private final boolean sendsAhead;
    private long nextCreation;

    /** Whether a packet waits at its source for room. */
    private boolean holdingBack;

    /** What the adapters of a region share. */
    record Context(
            RegionState region,
            OutputArbiters arbiters,
            BorrowingContext borrowing,
            PacketLinks links,
            IntUnaryOperator laneOfFlow) {}

    HostAdapter(Endpoint endpoint, Context context) {
        this.context = context;
        PortHardware hardware = context.region().subnet().hardware;
        port = hardware.network().endpointPort(endpoint.number());
        lanes = endpoint.sources().stream()
                .mapToInt(PacketSource::flow)
                .map(context.laneOfFlow())
                .toArray();
        sources = endpoint.sources().toArray(PacketSource[]::new);
        if (!endpoint.gates().isEmpty()) {
            Arrays.setAll(sources, i -> endpoint.gates().get(lanes[i]).pace(sources[i]));
        }
        seeds = Stream.of(sources).mapToInt(PacketSource::seed).toArray();
        turn = new int[context.region().ports().lanes()];
        bus = hardware.hasInjectionLimit(port) ? new HostBus(hardware.sendRate(port), turn.length) : null;
        throttles = endpoint.gates().isEmpty()
                ? null
                : new LaneThrottles(port, endpoint.gates(), context.region(), context.arbiters());
        acknowledgements = endpoint.acknowledgements();
        sendsAhead = context.region().subnet().shortcuts.earlyStarts()
                && bus == null
                && sources.length == 1
                && sources[0].isKnownInAdvance();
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

    /**
     * The short way for a lone source whose packets are known in advance: gives the next few their starts at once. Returns whether
     * that has left nothing to do for now.
     */
    boolean sendAhead(long now) {
        RegionState region = context.region();
        PortTable ports = region.ports();
        if (!sendsAhead || holdingBack || !ports.isQuiet(port)) {
            return false;
        }
        PacketSource source = sources[0];
        long latestStart = Math.min(
                now + region.subnet().lookAhead.earlyStart(), region.hosts().runsUntil() - 1);
        PacketPool packets = region.packets();

        PacketLinks links = context.links();
        links.reserve(MOST_PACKETS_AHEAD);
        int fullBlocks = region.subnet().hardware.fullBlocks();
        long created = source.readyAt();
        for (int sent = 0; sent < MOST_PACKETS_AHEAD; sent++, created = source.readyAt()) {
            long start = ports.freeFrom(port, created);
            if (start > latestStart || ports.credits(port, 0) < fullBlocks) {
                break;
            }
            if (source.poll(created)) {
                int packet = packets.create(source, 0, seeds[0], created);
                packets.injected(packet, start);
                links.enterLink(packet, port, 0, start, ports.occupy(port, 0, packets.size(packet), start));
            }
        }
        nextCreation = created;
        return created > now;
    }

    /** Takes each packet that was created before now as it would have been taken then. No room has come free since. */
    void catchUp(long now) {
        while (nextCreation < now) {
            poll(nextCreation);
        }
    }

    void fill(long now) {
        catchUp(now);
        if (now >= nextCreation) {
            poll(now);
        }
    }

    /** The same, when a lane may have gained room. */
    void refill(long now) {
        if (holdingBack || now >= nextCreation) {
            poll(now);
        }
    }

    private void poll(long now) {
        if (sources.length == 1 && bus == null) {
            pollAlone(sources[0], lanes[0], now);
        } else {
            pollInTurn(now);
        }
    }

    private void pollAlone(PacketSource source, int lane, long now) {
        int room = room(lane);
        while (source.poll(now) && InfiniBandStandard.blocks(source.size()) <= room) {
            room -= InfiniBandStandard.blocks(source.size());
            take(0, lane, now);
        }
        holdingBack = source.readyAt() <= now;
        nextCreation = holdingBack ? Long.MAX_VALUE : source.readyAt();
    }

    /** In blocks. */
    private int room(int lane) {
        return context.region().subnet().hardware.bufferBlocks()
                        * Integer.bitCount(context.borrowing().ways(port, lane))
                - context.region().ports().backlog(port, lane);
    }

    private void pollInTurn(long now) {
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
                takeInTurn(lane, now);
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
            takeInTurn(lane, now);
        }
    }

    /** Gives the turn to the lane's next source that has a packet, if any has. */
    private boolean hasPacketThatFits(int lane, long now) {
        for (int passed = 0, i = turn[lane]; passed < sources.length; passed++, i = after(i)) {
            if (lanes[i] == lane && sources[i].poll(now)) {
                turn[lane] = i;
                return InfiniBandStandard.blocks(sources[i].size()) <= room(lane);
            }
        }
        return false;
    }

    private void takeInTurn(int lane, long now) {
        take(turn[lane], lane, now);
        turn[lane] = after(turn[lane]);
    }

    private void take(int source, int lane, long now) {
        PacketPool packets = context.region().packets();
        int packet = packets.create(sources[source], lane, seeds[source], now);
        packets.sender(packet, source);
        context.arbiters().enqueue(port, packet, now);
    }

    private int after(int source) {
        return source + 1 == sources.length ? 0 : source + 1;
    }
}
