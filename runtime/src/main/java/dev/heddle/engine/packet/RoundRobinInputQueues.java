package dev.heddle.engine.packet;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The packets that wait for one channel of an output port: a queue for each input, served in turn. The queues are linked
 * through the packets, and their front packets form a ring, so an input that has none takes no memory.
 */
final class RoundRobinInputQueues {
    /** The front packet of the input that has the last turn. */
    private @Nullable Packet last;

    private int blocks;

    /** Of all its packets. */
    int blocks() {
        return blocks;
    }

    boolean isEmpty() {
        return last == null;
    }

    /** The packet whose turn it is. */
    Packet peek() {
        return requireNonNull(last).nextFront;
    }

    /** Costs a step for each input that has packets here. */
    void add(int input, Packet packet) {
        blocks += packet.blocks;
        packet.input = input;
        packet.behind = null;
        packet.back = packet;
        packet.nextFront = packet;
        if (last != null) {
            Packet front = last;
            do {
                if (front.input == input) {
                    front.back.behind = packet;
                    front.back = packet;
                    return;
                }
                front = front.nextFront;
            } while (front != last);
            packet.nextFront = last.nextFront;
            last.nextFront = packet;
        }
        last = packet;
    }

    Packet remove() {
        Packet before = requireNonNull(last);
        Packet packet = before.nextFront;
        blocks -= packet.blocks;
        Packet heir = packet.behind;
        if (heir == null) {
            before.nextFront = packet.nextFront;
            last = packet == before ? null : before;
        } else {
            heir.back = packet.back;
            heir.nextFront = packet == before ? heir : packet.nextFront;
            before.nextFront = heir;
            last = heir;
        }
        return packet;
    }
}
