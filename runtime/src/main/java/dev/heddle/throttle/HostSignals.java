package dev.heddle.throttle;

import dev.heddle.api.extension.ThrottleExtension;
import org.apache.commons.rng.UniformRandomProvider;

/** What a host can know from its own link and its own switch: what extensions see, and a little more. */
public interface HostSignals extends ThrottleExtension.HostView {
    /** Of the packet in question; with InfiniBand, its blocks of 64 bytes. */
    int packetFlits();

    /** Of the same packet, in flits or bytes on the wire. */
    int packetSize();

    FabricScale fabric();

    /** Whether the switch's links to other switches have lately forwarded about as much as each other. */
    boolean seesUniformTraffic();

    UniformRandomProvider random();

    @Override
    default double draw() {
        return random().nextDouble();
    }
}
