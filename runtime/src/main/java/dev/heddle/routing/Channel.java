package dev.heddle.routing;

import dev.heddle.topology.Network;

/** One virtual channel of the link out of a port. */
public record Channel(int port, int number) {
    /** Such as {@code leaf[0]:17 -> spine[1] (channel 0)}. */
    public String name(Network network) {
        return network.linkName(port) + " (channel " + number + ")";
    }
}
