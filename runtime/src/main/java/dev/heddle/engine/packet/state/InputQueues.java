package dev.heddle.engine.packet.state;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The packets that wait for the channels of a region's output ports: for each channel a queue for each input, served in turn.
 * The queues are linked through the packets, and their front packets form a ring, so an input that has none takes no memory. A
 * channel knows only the front packet of the input that has the last turn.
 */
public final class InputQueues {
    public static final int NONE = PortTable.NONE;

    private final PortTable ports;
    private final PacketPool packets;

    public InputQueues(PortTable ports, PacketPool packets) {
        this.ports = ports;
        this.packets = packets;
    }

    /** The packet whose turn it is, or {@link #NONE}. */
    public int peek(int port, int channel) {
        int last = ports.lastFront(port, channel);
        return last == NONE ? NONE : packets.nextFront(last);
    }

    /** Reads the rows that taking a port's next packet needs, to have them in the cache. */
    public long touch(int port) {
        int lanes = ports.waitingLanes(port);
        int front = lanes == 0 ? NONE : peek(port, Integer.numberOfTrailingZeros(lanes) * ports.classes());
        return front == NONE ? 0 : packets.touch(front) + packets.touch(Math.max(0, packets.behind(front)));
    }

    /** To the channel of its lane and class. Costs a step for each input that has packets there. */
    public void add(int port, int packet, long now) {
        int lane = packets.lane(packet);
        int channel = lane * ports.classes() + packets.routeClass(packet);
        int blocks = packets.blocks(packet);
        packets.behind(packet, NONE);
        ports.changeQueue(port, lane, channel, join(ports.lastFront(port, channel), packet), blocks, now);
    }

    /** Returns the new last front. */
    private int join(int last, int packet) {
        packets.back(packet, packet);
        if (last == NONE) {
            packets.nextFront(packet, packet);
            return packet;
        }
        int sender = packets.sender(packet);
        int front = last;
        do {
            if (packets.sender(front) == sender) {
                packets.behind(packets.back(front), packet);
                packets.back(front, packet);
                return last;
            }
            front = packets.nextFront(front);
        } while (front != last);
        packets.nextFront(packet, packets.nextFront(last));
        packets.nextFront(last, packet);
        return packet;
    }

    /** Takes the packet whose turn it is; there must be one. */
    public int remove(int port, int channel, long now) {
        int before = ports.lastFront(port, channel);
        int packet = packets.nextFront(before);
        ports.changeQueue(port, packets.lane(packet), channel, leave(before, packet), -packets.blocks(packet), now);
        return packet;
    }

    /** Returns the new last front. */
    private int leave(int before, int packet) {
        int heir = packets.behind(packet);
        if (heir == NONE) {
            packets.nextFront(before, packets.nextFront(packet));
            return packet == before ? NONE : before;
        }
        packets.back(heir, packets.back(packet));
        packets.nextFront(heir, packet == before ? heir : packets.nextFront(packet));
        packets.nextFront(before, heir);
        return heir;
    }

    /** Takes every packet off a port's queues, those of one input in their order. */
    public List<Integer> drain(int port, long now) {
        List<Integer> drained = new ArrayList<>();
        for (int channel = 0; channel < ports.lanes() * ports.classes(); channel++) {
            while (peek(port, channel) != NONE) {
                drained.add(remove(port, channel, now));
            }
        }
        return drained;
    }

    /** All packets that wait for a port. */
    public IntStream waitingFor(int port) {
        return IntStream.range(0, ports.lanes() * ports.classes())
                .map(channel -> ports.lastFront(port, channel))
                .flatMap(last -> IntStream.iterate(
                        last,
                        front -> front != NONE,
                        front -> packets.nextFront(front) == last ? NONE : packets.nextFront(front)))
                .flatMap(front -> IntStream.iterate(front, packet -> packet != NONE, packets::behind));
    }
}
