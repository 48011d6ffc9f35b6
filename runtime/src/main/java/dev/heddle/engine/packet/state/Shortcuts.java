package dev.heddle.engine.packet.state;

import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.routing.Routing;

/**
 * What the engine may leave out in one run, because nothing in that run could tell the difference.
 *
 * @param lazyPorts a port may do its work late, when it is next looked at: no throttle watches it, and no store depends on it
 * @param earlyCredits a credit may be counted before it comes, if its channel has plenty: only its own port reads it
 * @param earlyStarts a packet may be given its start on a busy link at once: with one channel, no later packet can go first
 * @param untimedPackets no packet needs the time of its end: all links have one rate, and no routing waits for room
 * @param earlyRoutes a packet's route does not depend on when it is chosen
 */
public record Shortcuts(
        boolean lazyPorts, boolean earlyCredits, boolean earlyStarts, boolean untimedPackets, boolean earlyRoutes) {
    public static final Shortcuts NONE = new Shortcuts(false, false, false, false, false);

    /** A run is controlled if it has faults or a throttle. */
    public static Shortcuts of(PortHardware hardware, Qos qos, Routing routing, int classes, boolean controlled) {
        boolean adaptive = routing.isAdaptive() || routing.maxCandidates() > 1;
        boolean borrows = qos.lanes().stream().anyMatch(lane -> lane.threshold().borrows());
        boolean oneRate = hardware.network()
                        .linkedPorts()
                        .mapToDouble(hardware::linkRate)
                        .distinct()
                        .count()
                <= 1;
        return controlled
                ? NONE
                : new Shortcuts(
                        true,
                        !adaptive && !borrows,
                        qos.levels().isEmpty() && qos.lanes().size() * classes == 1,
                        oneRate && !adaptive,
                        !adaptive);
    }
}
