package dev.heddle.routing;

import dev.heddle.topology.Network;

/** A packet's head at a switch, as a routing sees it, and the list to which the routing adds its candidates. */
public interface Hop {
    /** The rank of an ordinary candidate. */
    int PREFERRED = 0;
    /** The rank of a candidate that an allocator which heeds ranks takes last. */
    int FALLBACK = 1;
    /** The rank of a candidate, offered after the others, that is asked for only while none of those has a channel. */
    int LAST_RESORT = 2;

    /** In place of a service level: the fabric has none, or an analysis asks about all. */
    int ANY_LEVEL = -1;

    int switchId();

    /** The number of the packet's service level. */
    default int level() {
        return ANY_LEVEL;
    }

    /** The destination host. */
    int destination();

    /** Whether the packet starts its way at this switch, and so holds no channel between switches. */
    boolean entering();

    /** The endpoint that sent it; {@code Network.NONE} unless the routing's {@link Routing#inputs} name it. */
    default int source() {
        return Network.NONE;
    }

    /** The local port on which the head arrived, for a routing with {@link Routing#inputs}. */
    default int inputPort() {
        return Network.NONE;
    }

    /** The virtual channel on which the head arrived. */
    int inputChannel();

    /** What the routing noted for this packet at an earlier switch; 0 at first. */
    int note();

    void note(int value);

    /** A random number from 0 to {@code bound - 1}, from the packet's own stream. */
    int draw(int bound);

    /** The flits sent through a local port whose credits have not come back, over all its channels. */
    int backlog(int port);

    /** The same over some of its channels. An engine that cannot tell them apart counts all. */
    default int backlog(int port, ChannelRange channels) {
        return backlog(port);
    }

    /** The backlog of a port of any switch, and the flits in that switch that wait for the port. */
    default int queue(int switchId, int port) {
        return backlog(port);
    }

    /**
     * Proposes a range of virtual channels on a local port.
     *
     * @param needsEmpty whether a channel may be taken only when its buffer downstream is empty
     */
    void offer(int port, ChannelRange channels, int rank, boolean needsEmpty);

    /**
     * Proposes empty channels, less a reserve for packets of a lower grade. A packet of grade 0 may take all, and the
     * grades end below the given count. By default nothing is held in reserve.
     */
    default void offerGraded(int port, ChannelRange channels, int grade, int grades) {
        offer(port, channels, PREFERRED, true);
    }

    /**
     * Proposes one of several ports that are equally good, and nothing else for this packet. The switch takes the least loaded
     * of those whose links are up, and draws among equals. An analysis sees them all.
     */
    default void offerEqual(int port, ChannelRange channels, boolean needsEmpty) {
        offer(port, channels, PREFERRED, needsEmpty);
    }

    default void offer(int port, ChannelRange channels) {
        offer(port, channels, PREFERRED, false);
    }
}
