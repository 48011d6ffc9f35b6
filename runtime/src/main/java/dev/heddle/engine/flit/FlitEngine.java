package dev.heddle.engine.flit;

import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.RegionPartition;
import dev.heddle.fault.FaultInjector;
import dev.heddle.metric.TrafficCounters;
import dev.heddle.routing.Channel;
import dev.heddle.throttle.PortCounters;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a flit fabric as {@link Region}s. No result depends on their number, or on that of the threads. */
public final class FlitEngine implements Engine {
    final FabricState state;
    public final List<Region> regions = new ArrayList<>();

    private final List<WorkerThread> workers = new ArrayList<>();
    private final RegionExchange exchange;
    private final PortCounters portCounters;
    private final FlitDeadlockDetector deadlockDetector;
    private final List<TrafficCounters> trafficCounters;
    private final @Nullable FlitFaultTarget faultTarget;
    private long now;

    public static FlitEngine start(FlitFabric plain, RunState runState, int threads) {
        FlitFabric fabric = runState.faults().isPresent() ? plain.withRerouteBuffers() : plain;
        return new FlitEngine(
                fabric, runState, RegionPartition.of(fabric, runState.faults().map(FaultInjector::schedule), threads));
    }

    public FlitEngine(FlitFabric fabric, RunState runState, RegionPartition partition) {
        state = new FabricState(fabric, partition, runState);
        exchange = new RegionExchange(state.linkTable(), partition);
        portCounters = state.portCounters(runState);
        trafficCounters = runState.sources().trafficCounters();
        List<List<Integer>> hosts = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(partition.regions())
                .toList();
        for (int host = 0; host < runState.sources().hosts(); host++) {
            hosts.get(partition.regionOfHost(host)).add(host);
        }
        workers.add(new WorkerThread(0, trafficCounters));
        while (workers.size() < partition.threads()) {
            workers.add(new WorkerThread(workers.size(), runState.sources().branch()));
        }
        for (int region = 0; region < partition.regions(); region++) {
            regions.add(new Region(region, state, exchange, runState, hosts.get(region), workers.get(0)));
        }
        deadlockDetector = new FlitDeadlockDetector(state, regions);
        faultTarget = runState.faults()
                .map(faults -> new FlitFaultTarget(state, faults, regions, runState.sources()))
                .orElse(null);
        if (faultTarget != null) {
            faultTarget.faults.start(faultTarget);
        }
    }

    @Override
    public void advanceTo(long time) {
        FaultInjector faults = faultTarget == null ? null : faultTarget.faults;
        new RegionScheduler(workers, regions, exchange, faults, now, time).run();
        now = Math.max(now, time);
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
        return faultTarget == null ? sent : faultTarget.busyTime.ticks(port, sent);
    }

    @Override
    public void countLeftOver() {
        regions.forEach(region -> region.packets.countLeftOver(trafficCounters));
    }
}
