package dev.heddle.api.extension;

import java.util.Map;

/** A rule by which hosts hold new packets back. Times are in cycles or, with InfiniBand, picoseconds. */
public interface ThrottleExtension extends Extension {
    /** Called for each host of each run, so the result may keep state. Different hosts may run on different threads. */
    Pacing create(Map<String, Double> arguments);

    @FunctionalInterface
    interface Pacing {
        /** A packet has entered the fabric, which blocked it for so long. Returns how long the host starts no other. */
        long pause(long blocked, HostView host);
    }

    /** What a host can know from its own link and its own switch. */
    interface HostView {
        long now();

        /** How long the packet in question takes on the host's link. */
        double packetTime();

        /** The faults that the switch has heard of, less the repairs. */
        int faultsHeard();

        /** The share of channels in use on the switch's links to other switches; with InfiniBand, of the lane's buffers. */
        double congestion();

        /** From 0 up to 1, out of the host's own seeded stream. */
        double draw();
    }
}
