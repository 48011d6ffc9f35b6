package dev.heddle.routing;

import dev.heddle.topology.Network;

/** A routing that is one local port for each switch and destination host. Its routes can be followed without a packet. */
public interface DestinationTable {
    /** {@link Network#NONE} if the switch has no route. One that has leads only to others that have. */
    int get(int switchId, int destination);

    /**
     * What making a destination's entries costs, in visits of a port, given that the hosts on lower switches have theirs. Checks
     * count this against their budget before they ask for an entry.
     */
    default long cost(int destination) {
        return 0;
    }
}
