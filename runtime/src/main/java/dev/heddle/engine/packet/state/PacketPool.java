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
 * The packets in one region. A packet is the number of its row in two flat tables: one with what every hop needs, and one with
 * the rest. It is one event and one queue entry whatever its size. Freed rows are used again.
 */
public final class PacketPool {
    // In place of a sender. Such a packet holds no credits.
    public static final int AT_SOURCE = -1;
    public static final int SET_ASIDE = -2;
    public static final int ARRIVING = -3;

    private static final int DESTINATION = 0;
    private static final int SIZE = 1;
    private static final int LANE = 2;
    private static final int SWITCH = 3;
    private static final int INPUT = 4;
    private static final int SENDER = 5;
    private static final int HELD_CHANNEL = 6;
    private static final int CABLE_DELAY = 7;
    private static final int OUTPUT = 8;
    private static final int ROUTE_CLASS = 9;
    private static final int HOPS = 10;
    private static final int RANDOM = 11;
    private static final int NOTE = 12;
    private static final int BEHIND = 13;
    private static final int BACK = 14;
    private static final int NEXT_FRONT = 15;
    private static final int ROUTE_STRIDE = 16;

    private static final int TAIL_ARRIVES = 0;
    private static final int DEFERRALS = 1;
    private static final int FLOW = 2;
    private static final int MESSAGE = 3;
    private static final int SOURCE = 4;
    private static final int CREATED = 5;
    private static final int INJECTED = 6;
    private static final int OWN_DRAIN = 7;
    private static final int SLOWEST_DRAIN = 8;
    private static final int ORIGIN_STRIDE = 9;

    private final IntList free = new IntList();
    private final Delivery delivery = new Delivery();
    private int[] route = new int[16 * ROUTE_STRIDE];
    private long[] origin = new long[16 * ORIGIN_STRIDE];
    private int rows;

    /** Takes the source's front packet. Its random choices follow from the seed and its destination, so a flow keeps one path. */
    public int create(PacketSource source, int lane, int seed, long now) {
        int packet = create(source.endpoint(), source.destination(), source.size(), lane, seed);
        int row = packet * ORIGIN_STRIDE;
        origin[row + FLOW] = source.flow();
        origin[row + MESSAGE] = source.message();
        origin[row + SLOWEST_DRAIN] = 0;
        origin[row + CREATED] = source.take(now);
        return packet;
    }

    public int createAcknowledgement(Delivery acknowledgement, int size) {
        int packet = create(
                acknowledgement.source,
                acknowledgement.destination,
                size,
                acknowledgement.lane,
                acknowledgement.source * PacketRandom.INCREMENT);
        int row = packet * ORIGIN_STRIDE;
        origin[row + FLOW] = acknowledgement.flow;
        origin[row + MESSAGE] = acknowledgement.message;
        origin[row + SLOWEST_DRAIN] = acknowledgement.slowestDrain;
        return packet;
    }

    private int create(int source, int destination, int size, int lane, int seed) {
        int packet = open();
        int row = packet * ROUTE_STRIDE;
        route[row + DESTINATION] = destination;
        route[row + SIZE] = size;
        route[row + LANE] = lane;
        route[row + SENDER] = AT_SOURCE;
        route[row + ROUTE_CLASS] = 0;
        route[row + HOPS] = 0;
        route[row + RANDOM] = PacketRandom.below(Integer.MAX_VALUE, seed + destination);
        route[row + NOTE] = 0;
        origin[packet * ORIGIN_STRIDE + SOURCE] = source;
        origin[packet * ORIGIN_STRIDE + OWN_DRAIN] = 0;
        return packet;
    }

    /** Moves a packet here from another pool, and returns its new number. */
    public int takeFrom(PacketPool other, int packet) {
        int copy = open();
        System.arraycopy(other.route, packet * ROUTE_STRIDE, route, copy * ROUTE_STRIDE, ROUTE_STRIDE);
        System.arraycopy(other.origin, packet * ORIGIN_STRIDE, origin, copy * ORIGIN_STRIDE, ORIGIN_STRIDE);
        other.free(packet);
        return copy;
    }

    private int open() {
        return free.size() > 0 ? free.removeLast() : extend();
    }

    private int extend() {
        if (rows * ROUTE_STRIDE == route.length) {
            route = Arrays.copyOf(route, Math.multiplyExact(2, route.length));
            origin = Arrays.copyOf(origin, 2 * origin.length);
        }
        return rows++;
    }

    public void free(int packet) {
        free.add(packet);
    }

    /** The packets that exist. */
    public IntStream live() {
        BitSet unused = new BitSet();
        IntStream.range(0, free.size()).forEach(i -> unused.set(free.get(i)));
        return IntStream.range(0, rows).filter(packet -> !unused.get(packet));
    }

    /** A packet starts on the link out of a port, with the credits of a channel there. */
    public void enterLink(int packet, PortTable ports, int port, int channel) {
        int row = packet * ROUTE_STRIDE;
        int cableDelay = ports.cableDelay(port);
        route[row + SENDER] = port;
        route[row + HELD_CHANNEL] = channel;
        route[row + CABLE_DELAY] = cableDelay;
        route[row + SWITCH] = ports.farSwitch(port);
        route[row + INPUT] = ports.farInput(port);
        route[row + OUTPUT] = Network.NONE;
        origin[packet * ORIGIN_STRIDE + TAIL_ARRIVES] = ports.busyUntil(port) + cableDelay;
        origin[packet * ORIGIN_STRIDE + DEFERRALS] = 0;
    }

    /** As its hosts know it; valid until the next call. */
    public Delivery describe(int packet) {
        int row = packet * ORIGIN_STRIDE;
        delivery.flow = (int) origin[row + FLOW];
        delivery.message = (int) origin[row + MESSAGE];
        delivery.source = (int) origin[row + SOURCE];
        delivery.destination = destination(packet);
        delivery.lane = lane(packet);
        delivery.size = size(packet);
        delivery.created = origin[row + CREATED];
        delivery.injected = origin[row + INJECTED];
        delivery.arrived = origin[row + TAIL_ARRIVES];
        delivery.hops = hops(packet);
        delivery.slowestDrain = origin[row + SLOWEST_DRAIN];
        return delivery;
    }

    public int destination(int packet) {
        return route[packet * ROUTE_STRIDE + DESTINATION];
    }

    /** In bytes on the wire. */
    public int size(int packet) {
        return route[packet * ROUTE_STRIDE + SIZE];
    }

    public int blocks(int packet) {
        return InfiniBandStandard.blocks(size(packet));
    }

    /** That of its level. It queues there even after travelling on a borrowed one, which keeps a flow in order. */
    public int lane(int packet) {
        return route[packet * ROUTE_STRIDE + LANE];
    }

    /** Where it is, or will be next; {@link Network#NONE} on the link to its destination. */
    public int switchId(int packet) {
        return route[packet * ROUTE_STRIDE + SWITCH];
    }

    /** The local port by which it comes to that switch. At its endpoint, the index of its source. */
    public int input(int packet) {
        return route[packet * ROUTE_STRIDE + INPUT];
    }

    public void input(int packet, int value) {
        route[packet * ROUTE_STRIDE + INPUT] = value;
    }

    /** The port whose credits it holds, if not negative. */
    public int sender(int packet) {
        return route[packet * ROUTE_STRIDE + SENDER];
    }

    public void sender(int packet, int value) {
        route[packet * ROUTE_STRIDE + SENDER] = value;
    }

    public int heldChannel(int packet) {
        return route[packet * ROUTE_STRIDE + HELD_CHANNEL];
    }

    /** Of the link from its sender. */
    public int cableDelay(int packet) {
        return route[packet * ROUTE_STRIDE + CABLE_DELAY];
    }

    /** When its end has crossed that link. */
    public long tailArrives(int packet) {
        return origin[packet * ORIGIN_STRIDE + TAIL_ARRIVES];
    }

    /** The port by which it will leave, or {@link Network#NONE} until it is routed. */
    public int output(int packet) {
        return route[packet * ROUTE_STRIDE + OUTPUT];
    }

    public void output(int packet, int value) {
        route[packet * ROUTE_STRIDE + OUTPUT] = value;
    }

    public int routeClass(int packet) {
        return route[packet * ROUTE_STRIDE + ROUTE_CLASS];
    }

    public void routeClass(int packet, int value) {
        route[packet * ROUTE_STRIDE + ROUTE_CLASS] = value;
    }

    public int hops(int packet) {
        return route[packet * ROUTE_STRIDE + HOPS];
    }

    public void countHop(int packet) {
        route[packet * ROUTE_STRIDE + HOPS]++;
    }

    public int note(int packet) {
        return route[packet * ROUTE_STRIDE + NOTE];
    }

    public void note(int packet, int value) {
        route[packet * ROUTE_STRIDE + NOTE] = value;
    }

    public int draw(int packet, int bound) {
        route[packet * ROUTE_STRIDE + RANDOM] += PacketRandom.INCREMENT;
        return PacketRandom.below(bound, route[packet * ROUTE_STRIDE + RANDOM]);
    }

    /** Counts that its switch has put off routing it, and returns how often that switch did so before. */
    public long defer(int packet) {
        return origin[packet * ORIGIN_STRIDE + DEFERRALS]++;
    }

    public int flow(int packet) {
        return (int) origin[packet * ORIGIN_STRIDE + FLOW];
    }

    public int message(int packet) {
        return (int) origin[packet * ORIGIN_STRIDE + MESSAGE];
    }

    public int source(int packet) {
        return (int) origin[packet * ORIGIN_STRIDE + SOURCE];
    }

    public void injected(int packet, long time) {
        origin[packet * ORIGIN_STRIDE + INJECTED] = time;
    }

    /** The drain time of its source. */
    public long ownDrain(int packet) {
        return origin[packet * ORIGIN_STRIDE + OWN_DRAIN];
    }

    public void ownDrain(int packet, long value) {
        origin[packet * ORIGIN_STRIDE + OWN_DRAIN] = value;
    }

    public void hearDrain(int packet, long drainTime) {
        int cell = packet * ORIGIN_STRIDE + SLOWEST_DRAIN;
        origin[cell] = Math.max(origin[cell], drainTime);
    }

    // The links of InputQueues: the next in its queue and, while it is the front, the last there and the next queue's
    // front.

    int behind(int packet) {
        return route[packet * ROUTE_STRIDE + BEHIND];
    }

    void behind(int packet, int value) {
        route[packet * ROUTE_STRIDE + BEHIND] = value;
    }

    int back(int packet) {
        return route[packet * ROUTE_STRIDE + BACK];
    }

    void back(int packet, int value) {
        route[packet * ROUTE_STRIDE + BACK] = value;
    }

    int nextFront(int packet) {
        return route[packet * ROUTE_STRIDE + NEXT_FRONT];
    }

    void nextFront(int packet, int value) {
        route[packet * ROUTE_STRIDE + NEXT_FRONT] = value;
    }
}
