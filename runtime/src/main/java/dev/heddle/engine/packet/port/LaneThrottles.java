package dev.heddle.engine.packet.port;

import dev.heddle.engine.host.ThrottleGate;
import dev.heddle.engine.packet.state.InputQueues;
import dev.heddle.engine.packet.state.RegionState;
import java.util.Arrays;
import java.util.List;

/** The throttles of one endpoint, one for each lane, so that a lane which the fabric does not block is not held back. */
final class LaneThrottles {
    private static final long UNBLOCKED = -1;

    private final int port;
    private final ThrottleGate[] gates;
    private final RegionState region;
    private final OutputArbiters arbiters;

    /** By lane, since when its front packet has been free to go but for its credits. */
    private final long[] blockedSince;

    private long nextOpening = Long.MAX_VALUE;

    LaneThrottles(int port, List<ThrottleGate> gates, RegionState region, OutputArbiters arbiters) {
        this.port = port;
        this.gates = gates.toArray(ThrottleGate[]::new);
        this.region = region;
        this.arbiters = arbiters;
        blockedSince = new long[gates.size()];
        Arrays.fill(blockedSince, UNBLOCKED);
    }

    /** One bit for each lane whose front packet is held back. Call it when the link is free. */
    int closed(long now) {
        int closed = 0;
        nextOpening = Long.MAX_VALUE;
        for (int lane = 0; lane < gates.length; lane++) {
            int front = region.queues().peek(port, lane * region.ports().classes());
            if (front == InputQueues.NONE) {
                blockedSince[lane] = UNBLOCKED;
            } else if (!gates[lane].letsPass(now, region.packets().size(front))) {
                closed |= 1 << lane;
                nextOpening = Math.min(nextOpening, gates[lane].closedUntil());
            } else if (blockedSince[lane] == UNBLOCKED && arbiters.readyWays(port, lane) == 0) {
                blockedSince[lane] = now;
            }
        }
        return closed;
    }

    /** When a lane that {@link #closed} found closed may open. */
    long nextOpening() {
        return nextOpening;
    }

    /** A packet has just taken the link. */
    void sent(int packet, long now) {
        int lane = region.packets().lane(packet);
        long since = blockedSince[lane];
        blockedSince[lane] = UNBLOCKED;
        gates[lane].entered(
                region.ports().busyUntil(port), region.packets().size(packet), since == UNBLOCKED ? 0 : now - since);
    }
}
