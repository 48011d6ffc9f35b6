package dev.heddle.engine.packet.port;

import dev.heddle.engine.packet.state.InputQueues;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.engine.packet.state.Shortcuts;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.VlArbiter;
import dev.heddle.topology.Network;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Chooses what leaves each port of a region. The port's tables pick a <em>way</em>: a lane that sends its own packets, or a shared
 * one that sends those of its borrower. The routing's classes take turns within a lane.
 */
public final class OutputArbiters {
    public static final int NONE = -1;

    private final PortTable ports;
    private final PacketPool packets;
    private final InputQueues queues;
    private final BorrowingContext borrowing;
    private final int classes;
    private final boolean hasOneLane;
    private final boolean hasOneChannel;
    private final long earlyStart;
    private final int switchPorts;

    /** By port; none with a single lane. Ports with the same tables share those. */
    private final VlArbiter[] arbiters;

    private final Map<ArbitrationTables, VlArbiter> byTables = new HashMap<>();

    /** By port and lane, the class whose turn it is; none with a single class. */
    private final byte[] nextClass;

    public OutputArbiters(RegionState region, BorrowingContext borrowing, IntFunction<ArbitrationTables> tables) {
        this.borrowing = borrowing;
        ports = region.ports();
        packets = region.packets();
        queues = region.queues();
        classes = ports.classes();
        hasOneLane = ports.lanes() == 1;
        hasOneChannel = hasOneLane && classes == 1;
        earlyStart = region.subnet().lookAhead.earlyStart();
        Network network = region.subnet().hardware.network();
        switchPorts = network.switchPorts();
        arbiters = new VlArbiter[hasOneLane ? 0 : network.ports()];
        nextClass = new byte[classes == 1 ? 0 : network.ports() * ports.lanes()];
        network.linkedPorts().filter(region::owns).forEach(port -> load(port, tables.apply(port)));
    }

    public void load(int port, ArbitrationTables tables) {
        if (!hasOneLane) {
            arbiters[port] = byTables.computeIfAbsent(tables, VlArbiter::new).fresh();
        }
    }

    /** If the link fell idle, no event marked that, but the arbiter has found nothing to send. */
    private void noticeIdle(int port, long now) {
        if (!hasOneLane && ports.waitingLanes(port) == 0 && ports.busyUntil(port) < now) {
            arbiters[port].pick(0);
        }
    }

    /**
     * The short way for a packet that need not queue: gives it the link and the credits of its own channel, and returns its start.
     * Otherwise it returns {@link #NONE}. With {@link Shortcuts#earlyStarts}, a packet is next in turn if none waits in the queue and
     * its input has no other that waits for its start.
     */
    long pass(int port, int packet, int input, long now) {
        int channel = channelOf(packet);
        long start = ports.freeFrom(port, now);
        long earlier = ports.earlyInputs(port, now);

        if (!ports.isQuiet(port)
                || start - now > earlyStart
                || (earlier >> input & 1) != 0
                || ports.credits(port, channel) < packets.blocks(packet)) {
            return NONE;
        }
        if (!hasOneLane) {
            noticeIdle(port, now);
            arbiters[port].pick(1 << packets.lane(packet));
        }
        ports.noteEarlyStart(port, earlier | 1L << input, start);
        occupy(port, channel, packet, start);
        return start;
    }

    int channelOf(int packet) {
        return hasOneChannel ? 0 : packets.lane(packet) * classes + packets.routeClass(packet);
    }

    void enqueue(int port, int packet, long now) {
        noticeIdle(port, now);
        queues.add(port, packet, now);
    }

    /** The channel on which the next packet goes, or {@link #NONE}. Closed lanes, one bit each, may not send. */
    int arbitrate(int port, int closedLanes) {
        int waiting = ports.waitingLanes(port) & ~closedLanes;
        if (hasOneChannel) {
            return waiting != 0 && fits(port, 0, 0) ? 0 : NONE;
        }
        if (hasOneLane) {
            return waiting == 0 ? NONE : sendableClass(port, 0, 0);
        }
        int ready = 0;
        for (int rest = waiting; rest != 0; rest &= rest - 1) {
            ready |= readyWays(port, Integer.numberOfTrailingZeros(rest));
        }
        int way = arbiters[port].pick(ready);
        return way == VlArbiter.NONE
                ? NONE
                : way * classes + (classes == 1 ? 0 : sendableClass(port, borrowing.owner(port, way), way));
    }

    /** Whether the only channel of a switch's port could not send its next packet even if the link were free. */
    boolean lacksCreditsAnyway(int port) {
        return hasOneChannel && port < switchPorts && !fits(port, 0, 0);
    }

    /** One bit for each way that has the credits for a front packet of a lane. */
    int readyWays(int port, int lane) {
        int ready = 0;
        for (int ways = borrowing.ways(port, lane); ways != 0; ways &= ways - 1) {
            int way = Integer.numberOfTrailingZeros(ways);
            ready |= sendableClass(port, lane, way) == NONE ? 0 : 1 << way;
        }
        return ready;
    }

    /** The next class in turn whose front packet on a lane fits the credits of a way, or {@link #NONE}. */
    private int sendableClass(int port, int lane, int way) {
        if (classes == 1) {
            return fits(port, lane, way) ? 0 : NONE;
        }
        for (int i = 0; i < classes; i++) {
            int routeClass = (nextClass[ports.backlogOf(port, lane)] + i) % classes;
            if (fits(port, lane * classes + routeClass, way * classes + routeClass)) {
                return routeClass;
            }
        }
        return NONE;
    }

    private boolean fits(int port, int queue, int channel) {
        int front = queues.peek(port, queue);
        return front != InputQueues.NONE && packets.blocks(front) <= ports.credits(port, channel);
    }

    /** The channel in whose queue the packets wait that may take another: itself, unless its lane is on loan. */
    public int queueOf(int port, int channel) {
        return classes == 1
                ? borrowing.owner(port, channel)
                : borrowing.owner(port, channel / classes) * classes + channel % classes;
    }

    /** Takes the packet for the channel just picked off its queue, with the link and the credits that it needs. */
    int dequeue(int port, int channel, long now) {
        int packet = queues.remove(port, queueOf(port, channel), now);
        occupy(port, channel, packet, now);
        return packet;
    }

    private void occupy(int port, int channel, int packet, long now) {
        if (!hasOneLane) {
            arbiters[port].charge(packets.blocks(packet));
        }
        if (classes > 1) {
            nextClass[ports.backlogOf(port, packets.lane(packet))] =
                    (byte) ((packets.routeClass(packet) + 1) % classes);
        }
        ports.occupy(port, channel, packets.size(packet), now);
    }

    /** The channels that a packet which waits for a port may take. */
    public IntStream channelsFor(int port, int packet) {
        int ways = borrowing.ways(port, packets.lane(packet));
        return IntStream.range(0, ports.lanes())
                .filter(way -> (ways >> way & 1) != 0)
                .map(way -> way * classes + packets.routeClass(packet));
    }
}
