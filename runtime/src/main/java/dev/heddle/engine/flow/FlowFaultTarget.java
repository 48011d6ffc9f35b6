package dev.heddle.engine.flow;

import dev.heddle.fault.FaultSchedule;
import dev.heddle.fault.FaultTarget;
import dev.heddle.fault.NetworkCondition;
import dev.heddle.infiniband.link.PortHardware;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries faults out in the flow engine, and answers what works. Notices and tables take the same times as in the packet
 * engine, except that a notice never waits for a packet.
 */
final class FlowFaultTarget implements FaultTarget {
    /** Switches change their tables one after another. Flows are routed anew once for all changes within this time. */
    private static final long REROUTING_PICOS = 2_000_000;

    /** A management datagram: 256 bytes and its headers. */
    private static final int NOTICE_BYTES = 290;

    private final PortHardware hardware;
    private final LinkGroups groups;
    private @Nullable NetworkCondition condition;

    /** When the flows are next to be routed anew. */
    long reroutingTime = Long.MAX_VALUE;

    FlowFaultTarget(PortHardware hardware, LinkGroups groups) {
        this.hardware = hardware;
        this.groups = groups;
    }

    /** Of the link out of a port, now; 0 while it is down. */
    double rate(int port) {
        return hardware.linkRate(port) * (condition == null ? 1 : condition.isDown(port) ? 0 : condition.share(port));
    }

    @Override
    public void apply(FaultSchedule.Step step, NetworkCondition after, long now) {
        condition = after;
        for (int link : step.fault().part().links()) {
            IntStream.of(link, hardware.network().peer(link))
                    .forEach(port -> groups.setShare(port, after.share(port), now));
        }
        reroutingTime = now;
    }

    @Override
    public long sendNotice(int port, long now) {
        return now + Math.round(NOTICE_BYTES / rate(port)) + hardware.cableDelay(port) + hardware.switchLatency();
    }

    @Override
    public void reroute(int switchId, long now) {
        reroutingTime = Math.min(reroutingTime, now + REROUTING_PICOS);
    }

    /** No packet is ever set aside here. */
    @Override
    public int packetsPerPort() {
        return 0;
    }
}
