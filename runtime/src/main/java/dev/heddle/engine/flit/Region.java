package dev.heddle.engine.flit;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.router.FlitsInFlight;
import dev.heddle.engine.flit.router.RouteComputation;
import dev.heddle.engine.flit.router.SwitchPipeline;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.LinkTable;
import dev.heddle.engine.flit.state.OutputChannels;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.fault.FaultInjector;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Some switches with their hosts, run cycle by cycle on one thread at a time. In each cycle, what the links deliver is
 * applied before anything decides.
 */
public final class Region {
    final int number;
    public final PacketTable packets;
    final FlitsInFlight links;
    public final SwitchPipeline switches;
    final HostInjectors hosts;

    final @Nullable RerouteBuffers rerouteBuffers;

    private final OutputChannels outputs;
    private final FlitAcknowledgements acknowledgements;
    private final RegionExchange exchange;
    private final boolean hasBorder;
    private final LongBatch injected = new LongBatch();
    /** The first cycle of the last round for which a worker has claimed it. */
    private final AtomicLong claimed = new AtomicLong(-1);

    private WorkerThread worker;

    /** The hosts are its own, and their sources report to the worker's counters. */
    Region(
            int number,
            FabricState state,
            RegionExchange exchange,
            RunState runState,
            List<Integer> ownHosts,
            WorkerThread worker) {
        this.worker = worker;
        this.number = number;
        this.outputs = state.outputs();
        this.exchange = exchange;
        hasBorder = state.partition().regions() > 1;
        FaultInjector faults = runState.faults().orElse(null);
        acknowledgements = new FlitAcknowledgements(state, runState);
        packets = new PacketTable(state.fabric().routing().maxCandidates(), worker.trafficCounters(), acknowledgements);
        links = new FlitsInFlight(state.linkTable());
        rerouteBuffers = faults == null ? null : new RerouteBuffers(state, faults, packets);
        switches = new SwitchPipeline(
                state,
                number,
                packets,
                links,
                new RouteComputation(state.fabric(), packets, outputs, runState, rerouteBuffers));
        hosts = new HostInjectors(state, runState, ownHosts, packets, acknowledgements);
    }

    /** True for just one of the workers that ask for the round with this first cycle. That one must then run it. */
    boolean claim(long start, WorkerThread claimant) {
        if (claimed.get() == start || claimed.getAndSet(start) == start) {
            return false;
        }
        if (claimant.number() != worker.number()) {
            worker = claimant;
            packets.reportTo(worker.trafficCounters());
            hosts.reportTo(worker.trafficCounters());
        }
        return true;
    }

    /**
     * Runs the cycles of one round, which is no longer than {@link LinkTable#lookAhead}. Returns the first cycle from its end
     * to the limit in which anything follows from what the region holds or has posted.
     */
    long run(int round, long start, long end, long limit) {
        exchange.collect(this, round);
        boolean posted = false;
        for (long now = nextWork(start, end); now < end; now = nextWork(now + 1, end)) {
            runCycle(now);
            posted |= hasBorder && exchange.post(this, worker, now, round);
        }
        return posted ? end : nextWork(end, limit);
    }

    /** In an empty region nothing happens until a host wakes. */
    private long nextWork(long now, long limit) {
        if (!packets.isEmpty() || links.carryCredits() || !acknowledgements.isIdle()) {
            return now;
        }
        return hosts.nextWakeUp(now, limit);
    }

    private void runCycle(long now) {

        outputs.returnCredits(links.credits.at(now, LinkTable.WITHIN));
        links.clearCredits(now, LinkTable.WITHIN);
        deliver(links.flits.at(now, LinkTable.HOST), now);
        links.flits.clear(now, LinkTable.HOST);
        inject(now);
        switches.runCycle(links.flits.at(now, LinkTable.WITHIN), now);
        links.flits.clear(now, LinkTable.WITHIN);
    }

    /** A host takes every flit at once. */
    private void deliver(LongBatch flits, long now) {
        links.acknowledge(flits, now + 1);
        for (int i = 0, end = flits.size(); i < end; i++) {
            long flit = flits.get(i);
            if (rerouteBuffers != null && rerouteBuffers.has(Flit.channel(flit))) {
                rerouteBuffers.receive(flit, now);
            } else {
                packets.receive(flit, now);
            }
        }
    }

    private void inject(long now) {
        hosts.runCycle(now, injected);
        if (rerouteBuffers != null) {
            rerouteBuffers.runCycle(injected);
        }
        links.inject(injected, now + 1);
        injected.clear();
    }
}
