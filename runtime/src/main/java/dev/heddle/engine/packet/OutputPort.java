package dev.heddle.engine.packet;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.VlArbiter;
import dev.heddle.topology.Network;
import dev.heddle.value.MeasurementWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sending side of a link: what waits for it, its credits and its arbiter. Lane l has the channels from
 * {@code l * classes}, one for each class of the routing; they take turns within the lane's share.
 */
final class OutputPort {
    /** What a port is busy until while its link is down. */
    static final long DOWN = Long.MAX_VALUE;

    final int number;
    final int cableDelay;
    final CreditCounters credits;

    /** The switch at the far end, and its local port; both {@link Network#NONE} for a host. */
    final int farSwitch;

    final int farInput;

    /** By lane, the blocks that wait. */
    final TimeWeightedCounter[] backlogs;

    /** At a host: those that wait. They go before all data, and need no turn of the arbiter. */
    final List<Packet> acknowledgements = new ArrayList<>();

    long busyUntil;
    /** When its link next goes down. */
    long failsAt = Long.MAX_VALUE;

    long blocksSent;
    long bytesSent;

    /** The time of its next wake-up; any other that is still queued is stale. */
    long wakeAt = Long.MAX_VALUE;

    /** Whether a returning credit must wake it. */
    boolean listening;

    @Nullable
    BorrowedLanes borrowedLanes;

    @Nullable
    HostAdapter adapter;

    @Nullable
    LaneThrottles gates;

    private final int classes;
    private double picosPerByte;

    private final RoundRobinInputQueues[] queues;
    private final int[] nextClass;
    /** A port with a single lane has none. */
    private @Nullable VlArbiter arbiter;

    private int waitingLanes;

    OutputPort(int number, PacketFabric fabric, MeasurementWindow window) {
        this.number = number;
        PortHardware hardware = fabric.hardware();
        Network network = fabric.network();
        boolean linked = network.peer(number) != Network.NONE;
        int lanes = linked ? fabric.qos().lanes().size() : 0;
        classes = fabric.classes();
        cableDelay = linked ? hardware.cableDelay(number) : 0;
        setShare(hardware, 1);
        farSwitch = network.neighbour(number);
        farInput = farSwitch == Network.NONE ? Network.NONE : network.localPort(network.peer(number));
        credits = new CreditCounters(lanes * classes, hardware.bufferBlocks());
        // Plain loops make no garbage, so a port's parts lie together in memory.
        backlogs = new TimeWeightedCounter[lanes];
        queues = new RoundRobinInputQueues[lanes * classes];
        for (int channel = 0; channel < queues.length; channel++) {
            queues[channel] = new RoundRobinInputQueues();
        }
        for (int lane = 0; lane < lanes; lane++) {
            backlogs[lane] = new TimeWeightedCounter(window, 0);
        }
        nextClass = new int[lanes];
        if (linked) {
            load(fabric.tables().apply(number));
        }
    }

    void load(ArbitrationTables tables) {
        arbiter = backlogs.length == 1 ? null : new VlArbiter(tables);
    }

    /** Of its full rate, at which the link runs. */
    void setShare(PortHardware hardware, double share) {
        picosPerByte = 1 / (share * hardware.linkRate(number));
    }

    boolean isDown() {
        return busyUntil == DOWN;
    }

    boolean hasBacklog() {
        return waitingLanes != 0 || !acknowledgements.isEmpty();
    }

    /** How long a packet of that size takes to pass onto the link. */
    long wireTime(int bytes) {
        return (long) (bytes * picosPerByte + 0.5);
    }

    /** If the link fell idle, no event marked that, but the arbiter has found nothing to send. */
    private void noticeIdle(long now) {
        if (arbiter != null && waitingLanes == 0 && busyUntil < now) {
            arbiter.pick(0);
        }
    }

    /** The short way for a packet that need not wait: takes the link and returns the channel, or else -1. */
    int pass(Packet packet, long now) {
        int channel = packet.lane * classes + packet.routeClass;
        if (waitingLanes != 0 || busyUntil > now || listening) {
            return -1;
        }
        credits.collect(now);
        if (credits.available(channel) < packet.blocks) {
            return -1;
        }
        noticeIdle(now);
        pick(1 << packet.lane);
        occupy(channel, packet, now);
        return channel;
    }

    /** With a single lane, {@code ready} is 1 or 0, and so gives lane 0 or {@link VlArbiter#NONE}. */
    private int pick(int ready) {
        return arbiter == null ? ready - 1 : arbiter.pick(ready);
    }

    private void occupy(int channel, Packet packet, long now) {
        if (arbiter != null) {
            arbiter.charge(packet.blocks);
        }
        if (classes > 1) {
            nextClass[packet.lane] = (packet.routeClass + 1) % classes;
        }
        takeLink(channel, packet, now);
    }

    private void takeLink(int channel, Packet packet, long now) {
        credits.spend(channel, packet.blocks);
        blocksSent += packet.blocks;
        bytesSent += packet.size;
        busyUntil = now + wireTime(packet.size);
    }

    /** Takes the first acknowledgement that has credits, with the link; its channel is its {@link Packet#heldChannel}. */
    @Nullable
    Packet takeAcknowledgement(long now) {
        for (int i = 0; i < acknowledgements.size(); i++) {
            Packet packet = acknowledgements.get(i);
            packet.heldChannel = packet.lane * classes;
            if (credits.available(packet.heldChannel) >= packet.blocks) {
                takeLink(packet.heldChannel, packet, now);
                return acknowledgements.remove(i);
            }
        }
        return null;
    }

    void enqueue(int input, Packet packet, long now) {
        noticeIdle(now);
        packet.queued = true;
        packet.output = number;
        queues[packet.lane * classes + packet.routeClass].add(input, packet);
        backlogs[packet.lane].set(now, backlogs[packet.lane].value() + packet.blocks);
        waitingLanes |= 1 << packet.lane;
    }

    /** The channel on which the next packet goes, or -1 if none may. */
    int arbitrate(long now) {
        int ready = 0;
        for (int rest = waitingLanes & ~(gates == null ? 0 : gates.closed(now)); rest != 0; rest &= rest - 1) {
            ready |= ways(Integer.numberOfTrailingZeros(rest));
        }
        int way = pick(ready);
        return way == VlArbiter.NONE || classes == 1 ? way : way * classes + sendableClass(owner(way), way);
    }

    /** One bit for each lane, its own or borrowed, that has the credits for a front packet of this one. */
    int ways(int lane) {
        int ready = 0;
        for (int ways = (1 << lane) | (borrowedLanes == null ? 0 : borrowedLanes.inUse(lane));
                ways != 0;
                ways &= ways - 1) {
            int way = Integer.numberOfTrailingZeros(ways);
            ready |= sendableClass(lane, way) < 0 ? 0 : 1 << way;
        }
        return ready;
    }

    /** Of a host's lane that has a backlog. */
    Packet front(int lane) {
        return queues[lane * classes].peek();
    }

    private int owner(int way) {
        return borrowedLanes == null ? way : borrowedLanes.owner(way);
    }

    /** The next class in turn whose front packet on a lane fits the credits of a way: that lane, or one it borrows. */
    private int sendableClass(int lane, int way) {
        for (int i = 0, c = classes == 1 ? 0 : nextClass[lane]; i < classes; i++, c = c + 1 == classes ? 0 : c + 1) {
            RoundRobinInputQueues queue = queues[lane * classes + c];
            if (!queue.isEmpty() && queue.peek().blocks <= credits.available(way * classes + c)) {
                return c;
            }
        }
        return -1;
    }

    /** Takes the packet for the channel just picked off its queue, with the link and the credits that it needs. */
    Packet dequeue(int channel, long now) {
        int way = classes == 1 ? channel : channel / classes;
        int routeClass = channel - way * classes;
        int lane = owner(way);
        Packet packet = remove(queues[lane * classes + routeClass], now);
        occupy(channel, packet, now);
        return packet;
    }

    private Packet remove(RoundRobinInputQueues queue, long now) {
        Packet packet = queue.remove();
        packet.queued = false;
        backlogs[packet.lane].set(now, backlogs[packet.lane].value() - packet.blocks);
        if (backlogs[packet.lane].value() == 0) {
            waitingLanes &= ~(1 << packet.lane);
        }
        return packet;
    }

    /** Takes every packet off its queue, those of one input in their order. */
    List<Packet> drain(long now) {
        List<Packet> packets = new ArrayList<>(acknowledgements);
        acknowledgements.clear();
        for (RoundRobinInputQueues queue : queues) {
            while (!queue.isEmpty()) {
                packets.add(remove(queue, now));
            }
        }
        return packets;
    }

    /** The credits of a channel that the packets in its queue will leave over. */
    int room(int channel) {
        return isDown() ? 0 : credits.available(channel) - queues[channel].blocks();
    }

    /** The blocks that wait on a lane, as a share of its buffer, and at most 1. */
    double occupancy(int lane) {
        return Math.min(1, (double) backlogs[lane].value() / credits.full());
    }

    /** Whether the front packet that may take a channel lacks credits there, even with those on their way back. */
    boolean lacksCredits(int channel) {
        RoundRobinInputQueues queue = queues[owner(channel / classes) * classes + channel % classes];
        return !queue.isEmpty() && queue.peek().blocks > credits.available(channel) + credits.returning(channel);
    }

    /** The channels that a queued packet may take: that of its own lane, and those of the lanes that this has borrowed. */
    IntStream channelsFor(Packet packet) {
        int ways = (1 << packet.lane) | (borrowedLanes == null ? 0 : borrowedLanes.inUse(packet.lane));
        return IntStream.range(0, backlogs.length)
                .filter(way -> (ways >> way & 1) != 0)
                .map(way -> way * classes + packet.routeClass);
    }

    boolean isEmptyDownstream(int way) {
        for (int c = 0; c < classes; c++) {
            if (!credits.areAllBack(way * classes + c)) {
                return false;
            }
        }
        return true;
    }

    /** What an adaptive routing sees: the blocks that wait here or downstream. */
    int congestion() {
        int blocks = credits.inUse();
        for (TimeWeightedCounter backlog : backlogs) {
            blocks += backlog.value();
        }
        return blocks;
    }

    /** How long the link takes for one lane's buffer. */
    long bufferTime() {
        return wireTime(credits.full() * InfiniBandStandard.BLOCK_BYTES);
    }
}
