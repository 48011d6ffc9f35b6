package dev.heddle.engine.packet;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.BusyTime;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.fault.FaultTarget;
import dev.heddle.fault.NetworkCondition;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.workload.traffic.DropCause;
import java.util.stream.IntStream;

/** Carries faults out between the rounds of the packet engine. */
final class PacketFaultTarget implements FaultTarget {
    /** A management datagram: 256 bytes and its headers. */
    private static final int NOTICE_BYTES = 290;

    final BusyTime busyTime = new BusyTime();

    private final PacketEngine engine;
    private final PortHardware hardware;
    private final PortTable ports;

    PacketFaultTarget(PacketEngine engine) {
        this.engine = engine;
        hardware = engine.subnet.hardware;
        ports = engine.subnet.ports;
    }

    @Override
    public int packetsPerPort() {
        return ports.lanes() * ports.classes() * hardware.bufferBlocks();
    }

    @Override
    public void prepare(long now) {
        engine.catchUpAdapters(now);
    }

    @Override
    public void apply(FaultSchedule.Step step, NetworkCondition after, long now) {
        for (int link : step.fault().part().links()) {
            IntStream.of(link, hardware.network().peer(link)).forEach(port -> {
                ports.setShare(port, after.share(port));
                busyTime.changeRate(port, engine.ticksAtFullRate(port), after.share(port));
            });
        }
        for (int port : step.ports()) {
            if (after.isDown(port)) {
                takeDown(port, now);
            } else {
                ports.busyUntil(port, now);
                engine.regionOfPort(port).state.wake(port, now);
            }
        }
        for (int switchId : step.fault().part().switches()) {
            engine.regionOfSwitch(switchId).rerouting().setFailed(switchId, after.hasFailedSwitch(switchId), now);
        }
        engine.regions.forEach(region -> region.links.dispatch());
    }

    private void takeDown(int port, long now) {
        PacketRegion region = engine.regionOfPort(port);
        ports.busyUntil(port, PortTable.DOWN);
        requireNonNull(region.failures)
                .fail(port)
                .forEach(packet -> region.rerouting().drop(packet, now, DropCause.CUT));
        if (hardware.network().isEndpoint(port)) {
            region.state
                    .queues()
                    .drain(port, now)
                    .forEach(packet -> region.rerouting().drop(packet, now, DropCause.UNREACHABLE));
            region.state.wake(port, now);
        }
    }

    /** On lane 15: it waits only for the packet that is on the link, and needs no credits. */
    @Override
    public long sendNotice(int port, long now) {
        ports.busyUntil(port, Math.max(now, ports.busyUntil(port)) + ports.wireTime(port, NOTICE_BYTES));
        return ports.busyUntil(port) + hardware.cableDelay(port) + hardware.switchLatency();
    }

    @Override
    public void reroute(int switchId, long now) {
        engine.regionOfSwitch(switchId).rerouting().reroute(switchId, now);
        engine.regionOfSwitch(switchId).links.dispatch();
    }
}
