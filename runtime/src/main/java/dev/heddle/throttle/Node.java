package dev.heddle.throttle;

import org.apache.commons.rng.UniformRandomProvider;

/** What a host can know from its own link and its own switch. */
public interface Node {
    long now();

    /** The ticks that the packet in question takes on the host's link. */
    double packetTime();

    /** Its flits; with InfiniBand, its blocks of 64 bytes. */
    int packetFlits();

    /** Whether the switch's links to other switches have lately forwarded about as much as each other. */
    boolean seesUniformTraffic();

    /** The faults that the switch has heard of, less the repairs. */
    int faultsHeard();

    /** The share of channels in use on the switch's links to other switches; with InfiniBand, of the lane's buffers. */
    double congestion();

    UniformRandomProvider random();
}
