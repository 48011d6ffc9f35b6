package dev.heddle.engine.packet;

import dev.heddle.engine.host.ThrottleGate;
import java.util.Arrays;
import java.util.List;

/** The throttles of one host, one for each lane, so that a lane which the fabric does not block is not held back. */
final class LaneThrottles {
    private static final long UNBLOCKED = -1;

    private final OutputPort port;
    private final ThrottleGate[] gates;
    /** By lane, since when its front packet has been free to go but for its credits. */
    private final long[] blockedSince;

    private long nextOpening = Long.MAX_VALUE;

    LaneThrottles(OutputPort port, List<ThrottleGate> gates) {
        this.port = port;
        this.gates = gates.toArray(ThrottleGate[]::new);
        blockedSince = new long[gates.size()];
        Arrays.fill(blockedSince, UNBLOCKED);
    }

    /** One bit for each lane whose front packet is held back. Call it when the link is free. */
    int closed(long now) {
        int closed = 0;
        nextOpening = Long.MAX_VALUE;
        for (int lane = 0; lane < gates.length; lane++) {
            if (port.backlogs[lane].value() == 0) {
                blockedSince[lane] = UNBLOCKED;
            } else if (!gates[lane].letsPass(now, port.front(lane).size)) {
                closed |= 1 << lane;
                nextOpening = Math.min(nextOpening, gates[lane].closedUntil());
            } else if (blockedSince[lane] == UNBLOCKED && port.ways(lane) == 0) {
                blockedSince[lane] = now;
            }
        }
        return closed;
    }

    /** When a lane that {@link #closed} found closed may open. */
    long nextOpening() {
        return nextOpening;
    }

    void sent(Packet packet, long now) {
        long since = blockedSince[packet.lane];
        blockedSince[packet.lane] = UNBLOCKED;
        gates[packet.lane].entered(port.busyUntil, packet.size, since == UNBLOCKED ? 0 : now - since);
    }
}
