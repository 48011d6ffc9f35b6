package dev.heddle.engine.flit;

import dev.heddle.engine.Scenario;
import dev.heddle.fault.FaultRun;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Some switches with their hosts, run cycle by cycle on one thread at a time. In each cycle, what the links deliver is
 * applied before anything decides.
 */
final class Region {
    final int number;
    final Packets packets;
    final Links links;
    final Switches switches;
    final Hosts hosts;
    final @Nullable FlitPlant plant;

    private final OutputChannels outputs;
    private final Border border;
    private final boolean hasBorder;
    private final Batch injected = new Batch();
    /** The first cycle of the last round for which a worker has claimed it. */
    private final AtomicLong claimed = new AtomicLong(-1);

    private Worker worker;

    /** The hosts are its own, and their sources report to the worker's tallies. */
    Region(int number, FabricState state, Border border, Scenario scenario, List<Integer> ownHosts, Worker worker) {
        this.worker = worker;
        this.number = number;
        this.outputs = state.outputs();
        this.border = border;
        hasBorder = state.partition().regions() > 1;
        FaultRun faults = scenario.faults().orElse(null);
        packets = new Packets(
                state.fabric().routing().maxCandidates(),
                worker.tallies(),
                (journey, time) -> scenario.acknowledge(journey, 0, time));
        links = new Links(state.wires());
        switches = new Switches(state, number, packets, links, new RouteUnit(state.fabric(), packets, outputs, faults));
        hosts = new Hosts(state, scenario, ownHosts, packets);
        plant = faults == null ? null : new FlitPlant(state, faults, this, scenario.sources());
    }

    /** True for just one of the workers that ask for the round with this first cycle. That one must then run it. */
    boolean claim(long start, Worker claimant) {
        if (claimed.get() == start || claimed.getAndSet(start) == start) {
            return false;
        }
        if (claimant.number() != worker.number()) {
            worker = claimant;
            packets.reportTo(worker.tallies());
            hosts.reportTo(worker.tallies());
        }
        return true;
    }

    /**
     * Runs the cycles of one round, which is no longer than {@link Wires#lookAhead}. Returns the first cycle from its end
     * to the limit in which anything follows from what the region holds or has posted.
     */
    long run(int round, long start, long end, long limit) {
        border.collect(this, round);
        boolean posted = false;
        for (long now = nextWork(start, end); now < end; now = nextWork(now + 1, end)) {
            runCycle(now);
            posted |= hasBorder && border.post(this, worker, now, round);
        }
        return posted ? end : nextWork(end, limit);
    }

    /** In an empty region nothing happens until a host wakes, or a fault or its notice is due. */
    private long nextWork(long now, long limit) {
        if (!packets.isEmpty() || links.carryCredits()) {
            return now;
        }
        return hosts.nextWakeUp(now, plant == null ? limit : Math.max(now, Math.min(limit, plant.faults.nextTime())));
    }

    private void runCycle(long now) {
        if (plant != null) {
            plant.faults.runUntil(now);
        }
        outputs.returnCredits(links.credits.at(now, Wires.WITHIN));
        links.clearCredits(now, Wires.WITHIN);
        deliver(links.flits.at(now, Wires.HOST), now);
        links.flits.clear(now, Wires.HOST);
        inject(now);
        switches.runCycle(links.flits.at(now, Wires.WITHIN), now);
        links.flits.clear(now, Wires.WITHIN);
    }

    /** A host takes every flit at once. */
    private void deliver(Batch flits, long now) {
        links.acknowledge(flits, now + 1);
        for (int i = 0, end = flits.size(); i < end; i++) {
            long flit = flits.get(i);
            if (plant != null && plant.sidings.has(Flit.channel(flit))) {
                plant.sidings.receive(flit, now);
            } else {
                packets.receive(flit, now);
            }
        }
    }

    private void inject(long now) {
        hosts.runCycle(now, injected);
        if (plant != null) {
            plant.sidings.runCycle(injected);
        }
        links.inject(injected, now + 1);
        injected.clear();
    }
}
