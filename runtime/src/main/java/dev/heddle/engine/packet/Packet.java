package dev.heddle.engine.packet;

import dev.heddle.workload.traffic.Delivery;
import org.jspecify.annotations.Nullable;

/** A packet in the fabric. It is one event and one queue entry whatever its size, and is reused once delivered. */
final class Packet extends Delivery {
    /** In place of a sender: its switch has taken it in, so it holds no credits. */
    static final int SET_ASIDE = -2;

    /** In place of a traffic.  */
    static final int ACKNOWLEDGEMENT = -1;

    final int id;
    int traffic;
    int blocks;

    /** The lane of its level. It queues there even after travelling on a borrowed one, which keeps a flow in order. */
    int lane;

    int note;

    /** How often its present switch has put off routing it, for want of room. */
    int deferrals;

    /** The drain time of its source. */
    long ownDrain;

    int random;

    /** The port that sent it last, or {@link Network#NONE}, and the channel of that port whose credits it holds. */
    int sender;

    int heldChannel;
    long tailArrives;

    /** The port by which it will leave, or {@link Network#NONE} until it is routed, and the routing's class there. */
    int output;

    int routeClass;

    boolean live;
    boolean queued;

    /** The switch and the input at which it queues, or will; {@link Network#NONE} on the link to its destination. */
    int switchId;

    int input;

    // For RoundRobinInputQueues: the next in its queue and, while it is the front, the last there and the next queue's
    // front.
    @Nullable
    Packet behind;

    Packet back = this;
    Packet nextFront = this;

    Packet(int id) {
        this.id = id;
    }

    boolean isAcknowledgement() {
        return traffic == ACKNOWLEDGEMENT;
    }
}
