package dev.heddle.routing;

import dev.heddle.topology.Network;

/** A routing whose tables can be made again for what faults leave of a network. It keeps no note of its own. */
public interface RecomputableRouting extends Routing {
    /** The note for a packet that the next switch must set aside, since its way on breaks the rules of these tables. */
    int SET_ASIDE_NEXT = -1;

    /**
     * The same routing on fewer links. Every candidate that it offers between switches needs an empty channel, so that
     * a packet routed by older tables is never stuck behind one routed by these.
     */
    RecomputableRouting on(Network remains);

    /** Whether freedom from deadlock needs a packet on this channel to go on by the tables that put it there. */
    boolean binds(int channel);

    /** Whether a switch has a way to an endpoint that it is connected to. A switch drops a packet for which it has none. */
    default boolean leads(int switchId, int destination) {
        return true;
    }
}
