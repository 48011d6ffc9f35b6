package dev.heddle.engine.packet;

import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.host.HostLayer;
import dev.heddle.engine.host.HostRegion;
import dev.heddle.engine.packet.event.WindowGrid;
import dev.heddle.engine.packet.port.BorrowingListener;
import dev.heddle.engine.packet.port.OutputPorts;
import dev.heddle.engine.packet.state.Shortcuts;
import dev.heddle.engine.packet.state.SubnetState;
import dev.heddle.engine.packet.state.SwitchPartition;
import dev.heddle.engine.parallel.RegionScheduler;
import dev.heddle.fault.FaultInjector;
import dev.heddle.metric.MetricValues;
import dev.heddle.routing.Channel;
import dev.heddle.routing.Routing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs an InfiniBand fabric as {@link PacketRegion}s. No result depends on their number, or on that of the threads. */
public final class PacketEngine implements Engine {
    final SubnetState subnet;
    final List<PacketRegion> regions = new ArrayList<>();

    private final Routing routing;
    private final RegionScheduler scheduler;
    private final TableChanges tableChanges;
    private final ThresholdPeriods periods;
    private final Optional<FaultInjector> faults;
    private final PacketFaultTarget faultTarget;
    private long now;

    public PacketEngine(
            PacketFabric fabric,
            RunState runState,
            SwitchPartition partition,
            Shortcuts shortcuts,
            BorrowingListener listener) {
        HostLayer hosts = runState.hosts();
        routing = fabric.routing();
        faults = runState.faults();
        int acknowledgement = hosts.acknowledgingGates().isEmpty()
                ? Integer.MAX_VALUE
                : OutputPorts.ACKNOWLEDGEMENT_PAYLOAD + fabric.hardware().overhead();

        subnet = new SubnetState(
                fabric.hardware(),
                fabric.qos(),
                fabric.classes(),
                runState.window(),
                partition,
                shortcuts,
                Math.min(hosts.leastPacket(), acknowledgement));
        WindowGrid grid = subnet.lookAhead.grid();
        HostLayer.Division division = new HostLayer.Division(
                partition.regions(),
                partition.threads(),
                partition::regionOfEndpoint,
                subnet.ports.lanes(),
                subnet.ports);
        HostLayer.Ordering ordering = routing.isAdaptive() || routing.maxCandidates() > 1 || faults.isPresent()
                ? HostLayer.Ordering.MEASURED
                : HostLayer.Ordering.KEPT;
        for (HostRegion own : hosts.attach(division, new HostLayer.Timing(0, grid.length()), ordering)) {
            regions.add(new PacketRegion(regions.size(), fabric, subnet, runState, own, listener));
        }
        tableChanges = new TableChanges(fabric.changes(), this::regionOfPort);
        periods = new ThresholdPeriods(
                regions.stream().map(region -> region.borrowing).toList(),
                fabric.qos().period());
        boolean meetsEachWindow = regions.size() > 1 || hosts.reactsToArrivals();
        scheduler = new RegionScheduler(
                regions,
                partition.threads(),
                hosts,
                start -> Math.min(
                        periods.endOfPeriod(start), meetsEachWindow ? grid.endOfWindow(start) : Long.MAX_VALUE));
        faultTarget = new PacketFaultTarget(this);
        faults.ifPresent(injector -> scheduler.add(injector, faultTarget));
        scheduler.add(tableChanges);
        scheduler.add(periods);
    }

    PacketRegion regionOfPort(int port) {
        return regions.get(subnet.partition.regionOfPort(port));
    }

    PacketRegion regionOfSwitch(int switchId) {
        return regions.get(subnet.partition.regionOfSwitch(switchId));
    }

    @Override
    public void advanceTo(long time) {
        scheduler.advanceTo(time);
        now = Math.max(now, time);
        catchUpAdapters(now);
    }

    void catchUpAdapters(long time) {
        regions.forEach(region ->
                region.hosts().endpoints().forEach(endpoint -> region.outputs.catchUpAdapter(endpoint.number(), time)));
    }

    @Override
    public List<Channel> findDeadlock() {
        if (faults.isPresent() && !faults.get().isSettled()) {
            return List.of();
        }
        boolean anyAwaitsStore = faults.isPresent()
                && regions.stream()
                        .anyMatch(region -> !region.rerouting().awaitingStore().isEmpty());
        return routing.isDeadlockFreeByConstruction() && !anyAwaitsStore
                ? List.of()
                : new PacketDeadlockDetector(this, faults).findDeadlock();
    }

    /** A port counts a packet when it gives it its start, so what lies ahead is taken off. */
    @Override
    public double busyTicks(int port) {
        long ahead = subnet.ports.isUp(port) ? Math.max(0, subnet.ports.busyUntil(port) - now) : 0;
        return Math.max(0, faultTarget.busyTime.ticks(port, ticksAtFullRate(port)) - (double) ahead);
    }

    double ticksAtFullRate(int port) {
        return (double) subnet.ports.bytesSent(port) / subnet.hardware.linkRate(port);
    }

    @Override
    public void countLeftOver() {
        regions.forEach(PacketRegion::countLeftOver);
    }

    @Override
    public void report(double windowLength, MetricValues values) {
        new LaneMetrics(this, periods.lowestThreshold, now, windowLength).report(tableChanges.done(), values);
    }
}
