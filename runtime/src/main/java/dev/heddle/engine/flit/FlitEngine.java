package dev.heddle.engine.flit;

import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.RegionPartition;
import dev.heddle.engine.host.HostLayer;
import dev.heddle.engine.host.HostRegion;
import dev.heddle.engine.parallel.RegionScheduler;
import dev.heddle.fault.FaultInjector;
import dev.heddle.routing.Channel;
import dev.heddle.throttle.PortCounters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Runs a flit fabric as {@link FlitRegion}s. No result depends on their number, or on that of the threads. */
public final class FlitEngine implements Engine {
    /** A job acts on an arrival or a loss in the cycle after it. */
    private static final HostLayer.Timing NEXT_CYCLE = new HostLayer.Timing(1, 1);

    final FabricState state;
    public final List<FlitRegion> regions = new ArrayList<>();

    private final RegionScheduler scheduler;
    private final PortCounters portCounters;
    private final IntToDoubleFunction widths;
    private final FlitDeadlockDetector deadlockDetector;

    private final @Nullable FlitFaultTarget faultTarget;

    public static FlitEngine start(FlitFabric plain, RunState runState, int threads) {
        FlitFabric fabric = runState.faults().isPresent() ? plain.withRerouteBuffers() : plain;
        return new FlitEngine(
                fabric, runState, RegionPartition.of(fabric, runState.faults().map(FaultInjector::schedule), threads));
    }

    public FlitEngine(FlitFabric fabric, RunState runState, RegionPartition partition) {
        state = new FabricState(fabric, partition, runState);
        portCounters = state.portCounters(runState);
        widths = runState.faults().map(faults -> faults.schedule().network()).orElse(fabric.network())::width;
        HostLayer hosts = runState.hosts();
        RegionExchange exchange = new RegionExchange(state.linkTable(), partition);
        // Virtual channels let packets overtake under any routing, but measuring that everywhere would cost too much.
        HostLayer.Ordering ordering =
                fabric.routing().isAdaptive() || runState.faults().isPresent()
                        ? HostLayer.Ordering.MEASURED
                        : HostLayer.Ordering.UNKNOWN;
        for (HostRegion own : hosts.attach(
                new HostLayer.Division(
                        partition.regions(), partition.threads(), partition::regionOfHost, 1, portCounters),
                NEXT_CYCLE,
                ordering)) {
            regions.add(new FlitRegion(regions.size(), state, exchange, runState, own));
        }
        int lookAhead = hosts.reactsToArrivals() ? 1 : state.linkTable().lookAhead;
        scheduler = new RegionScheduler(regions, partition.threads(), hosts, start -> start + lookAhead);
        deadlockDetector = new FlitDeadlockDetector(state, regions);
        faultTarget = runState.faults()
                .map(faults -> new FlitFaultTarget(state, faults, regions))
                .orElse(null);
        if (faultTarget != null) {
            scheduler.add(faultTarget.faults, faultTarget);
        }
    }

    @Override
    public void advanceTo(long time) {
        scheduler.advanceTo(time);
    }

    @Override
    public List<Channel> findDeadlock() {
        if (faultTarget == null) {
            return deadlockDetector.findDeadlock();
        }
        return faultTarget.faults.isSettled() ? faultTarget.plain(deadlockDetector.findDeadlock()) : List.of();
    }

    @Override
    public double busyTicks(int port) {
        double sent = (double) portCounters.forwarded(port);
        return (faultTarget == null ? sent : faultTarget.busyTime.ticks(port, sent)) / widths.applyAsDouble(port);
    }

    @Override
    public double flitsSent(int port) {
        return (double) portCounters.forwarded(port);
    }

    @Override
    public void countLeftOver() {
        regions.forEach(region -> region.packets.countLeftOver());
    }
}
