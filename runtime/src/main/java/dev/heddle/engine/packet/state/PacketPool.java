package dev.heddle.engine.packet.state;

import dev.heddle.engine.IntList;
import dev.heddle.engine.PacketRandom;
import dev.heddle.engine.host.PacketSource;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.Delivery;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The packets in one region. A packet is the offset of its row, of 64 bytes, in one flat table. It is one event and one queue
 * entry whatever its size. Freed rows are used again.
 */
public final class PacketPool {
    // Where a packet is.
    /** In a lane's buffer at its source. Its sender is then the index of the source at the endpoint. */
    public static final int AT_SOURCE = 0;

    /** On the link from its sender or in the buffer behind that, for which it holds credits. */
    public static final int IN_FABRIC = 1;

    /** In the store of the switch behind that link. */
    public static final int SET_ASIDE = 2;

    /** On its last link, and already counted. */
    public static final int ARRIVING = 3;

    private static final BitField DESTINATION = new BitField(0, 0, 22);
    private static final BitField SIZE = DESTINATION.then(14);
    private static final BitField LANE = SIZE.then(5);
    private static final BitField HOPS = LANE.then(23);
    private static final BitField SENDER = new BitField(1, 0, 26);
    private static final BitField HELD_CHANNEL = SENDER.then(9);
    private static final BitField PLACE = HELD_CHANNEL.then(3);
    private static final BitField OUTPUT = PLACE.then(26);
    private static final BitField RANDOM = new BitField(2, 0, 32);
    private static final BitField NOTE = RANDOM.then(32);
    private static final BitField BEHIND = new BitField(3, 0, 32);
    private static final BitField BACK = BEHIND.then(32);
    private static final BitField NEXT_FRONT = new BitField(4, 0, 32);
    private static final BitField MESSAGE = NEXT_FRONT.then(32);
    private static final BitField SOURCE = new BitField(5, 0, 22);
    private static final BitField ROUTE_CLASS = SOURCE.then(6);
    private static final BitField MARKED = ROUTE_CLASS.then(2);
    private static final BitField FLOW = MARKED.then(32);
    private static final int CREATED = 6;
    private static final int INJECTED = 7;
    private static final int STRIDE = 8;

    // In a second table with the same rows, which only some runs need.
    private static final int TAIL_ARRIVES = 0;
    private static final int DEFERRALS = 1;
    private static final int OWN_DRAIN = 2;
    private static final int SLOWEST_DRAIN = 3;

    private final boolean timed;
    private final IntList free = new IntList();
    private final Delivery delivery = new Delivery();
    private long[] table = new long[16 * STRIDE];
    private long[] timing;
    private int used;

    /** Unless it is timed, its packets have no times of their ends, deferrals or drain times. */
    public PacketPool(boolean timed) {
        this.timed = timed;
        timing = new long[timed ? table.length : 0];
    }

    public boolean isTimed() {
        return timed;
    }

    /** Takes the source's front packet. Its random choices follow from the seed and its destination, so a flow keeps one path. */
    public int create(PacketSource source, int lane, int seed, long now) {
        int packet = create(source.destination(), source.size(), lane, seed);
        setOrigin(packet, source.endpoint(), source.flow(), source.message());
        table[packet + CREATED] = source.take(now);
        return packet;
    }

    public int createAcknowledgement(Delivery acknowledgement, int size) {
        int packet = create(
                acknowledgement.destination,
                size,
                acknowledgement.lane,
                acknowledgement.source * PacketRandom.INCREMENT);
        setOrigin(packet, acknowledgement.source, acknowledgement.flow, acknowledgement.message);
        hearDrain(packet, acknowledgement.slowestDrain);
        return packet;
    }

    private int create(int destination, int size, int lane, int seed) {
        int packet = open();
        table[packet + DESTINATION.word()] = DESTINATION.of(destination) | SIZE.of(size) | LANE.of(lane);
        table[packet + PLACE.word()] = PLACE.of(AT_SOURCE);
        table[packet + RANDOM.word()] = RANDOM.of(PacketRandom.below(Integer.MAX_VALUE, seed + destination));
        if (timed) {
            timing[packet + OWN_DRAIN] = 0;
            timing[packet + SLOWEST_DRAIN] = 0;
        }
        return packet;
    }

    private void setOrigin(int packet, int source, int flow, int message) {
        table[packet + SOURCE.word()] = SOURCE.of(source) | FLOW.of(flow);
        table[packet + MESSAGE.word()] = MESSAGE.of(message);
    }

    /** Moves a packet here from another pool, and returns its new row. */
    public int takeFrom(PacketPool other, int packet) {
        int copy = open();
        System.arraycopy(other.table, packet, table, copy, STRIDE);
        if (timed) {
            System.arraycopy(other.timing, packet, timing, copy, STRIDE);
        }
        other.free(packet);
        return copy;
    }

    private int open() {
        return free.size() > 0 ? free.removeLast() : extend();
    }

    private int extend() {
        if (used == table.length) {
            table = Arrays.copyOf(table, Math.multiplyExact(2, table.length));
            timing = Arrays.copyOf(timing, 2 * timing.length);
        }
        used += STRIDE;
        return used - STRIDE;
    }

    public void free(int packet) {
        free.add(packet);
    }

    /** How many rows there have had to be. */
    public int rows() {
        return used / STRIDE;
    }

    /** The packets that exist. */
    public IntStream live() {
        BitSet unused = new BitSet();
        IntStream.range(0, free.size()).forEach(i -> unused.set(free.get(i) / STRIDE));
        return IntStream.range(0, rows()).filter(row -> !unused.get(row)).map(row -> row * STRIDE);
    }

    /** A packet starts on the link out of a port, with the credits of a channel there. A link to a switch is one more hop. */
    public void enterLink(int packet, int port, int channel, int moreHops, long tailArrives) {
        table[packet + HOPS.word()] += HOPS.of(moreHops);
        table[packet + SENDER.word()] =
                SENDER.of(port) | HELD_CHANNEL.of(channel) | PLACE.of(IN_FABRIC) | OUTPUT.of(Network.NONE);
        if (timed) {
            timing[packet + TAIL_ARRIVES] = tailArrives;
            timing[packet + DEFERRALS] = 0;
        }
    }

    /** As its hosts know it; valid until the next call. */
    public Delivery describe(int packet, long arrival) {
        delivery.flow = flow(packet);
        delivery.message = message(packet);
        delivery.source = source(packet);
        delivery.destination = destination(packet);
        delivery.lane = lane(packet);
        delivery.size = size(packet);
        delivery.created = table[packet + CREATED];
        delivery.injected = table[packet + INJECTED];
        delivery.arrived = arrival;
        delivery.hops = hops(packet);
        delivery.slowestDrain = timed ? timing[packet + SLOWEST_DRAIN] : 0;
        delivery.marked = MARKED.get(table, packet) != 0;
        return delivery;
    }

    /** Reads both ends of its row, to have that in the cache. */
    public long touch(int packet) {
        return table[packet] + table[packet + STRIDE - 1];
    }

    public int destination(int packet) {
        return DESTINATION.get(table, packet);
    }

    /** In bytes on the wire. */
    public int size(int packet) {
        return SIZE.get(table, packet);
    }

    public int blocks(int packet) {
        return InfiniBandStandard.blocks(size(packet));
    }

    /** That of its level. It queues there even after travelling on a borrowed one, which keeps a flow in order. */
    public int lane(int packet) {
        return LANE.get(table, packet);
    }

    public int hops(int packet) {
        return HOPS.get(table, packet);
    }

    public int place(int packet) {
        return PLACE.get(table, packet);
    }

    public void place(int packet, int value) {
        PLACE.set(table, packet, value);
    }

    /** The port that sent it last. */
    public int sender(int packet) {
        return SENDER.get(table, packet);
    }

    public void sender(int packet, int value) {
        SENDER.set(table, packet, value);
    }

    public int heldChannel(int packet) {
        return HELD_CHANNEL.get(table, packet);
    }

    /** The port by which it will leave, or {@link Network#NONE} until it is routed. */
    public int output(int packet) {
        return OUTPUT.get(table, packet);
    }

    public void output(int packet, int value) {
        OUTPUT.set(table, packet, value);
    }

    public int routeClass(int packet) {
        return ROUTE_CLASS.get(table, packet);
    }

    public void routeClass(int packet, int value) {
        ROUTE_CLASS.set(table, packet, value);
    }

    public int note(int packet) {
        return NOTE.get(table, packet);
    }

    public void note(int packet, int value) {
        NOTE.set(table, packet, value);
    }

    public int draw(int packet, int bound) {
        int state = RANDOM.get(table, packet) + PacketRandom.INCREMENT;
        RANDOM.set(table, packet, state);
        return PacketRandom.below(bound, state);
    }

    public int flow(int packet) {
        return FLOW.get(table, packet);
    }

    public int message(int packet) {
        return MESSAGE.get(table, packet);
    }

    public int source(int packet) {
        return SOURCE.get(table, packet);
    }

    /** Sets its FECN bit. */
    public void mark(int packet) {
        MARKED.set(table, packet, 1);
    }

    public void injected(int packet, long time) {
        table[packet + INJECTED] = time;
    }

    /** When its end has crossed the link from its sender. */
    public long tailArrives(int packet) {
        return timing[packet + TAIL_ARRIVES];
    }

    /** Counts that its switch has put off routing it, and returns how often that switch did so before. */
    public long defer(int packet) {
        return timing[packet + DEFERRALS]++;
    }

    /** The drain time of its source. */
    public long ownDrain(int packet) {
        return timing[packet + OWN_DRAIN];
    }

    public void ownDrain(int packet, long drainTime) {
        timing[packet + OWN_DRAIN] = drainTime;
    }

    public void hearDrain(int packet, long drainTime) {
        timing[packet + SLOWEST_DRAIN] = Math.max(timing[packet + SLOWEST_DRAIN], drainTime);
    }

    // The links of InputQueues: the next in its queue and, while it is the front, the last there and the next queue's
    // front.

    int behind(int packet) {
        return BEHIND.get(table, packet);
    }

    void behind(int packet, int value) {
        BEHIND.set(table, packet, value);
    }

    int back(int packet) {
        return BACK.get(table, packet);
    }

    void back(int packet, int value) {
        BACK.set(table, packet, value);
    }

    int nextFront(int packet) {
        return NEXT_FRONT.get(table, packet);
    }

    void nextFront(int packet, int value) {
        NEXT_FRONT.set(table, packet, value);
    }
}
