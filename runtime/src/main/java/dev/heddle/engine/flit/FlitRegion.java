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
import dev.heddle.engine.host.HostRegion;
import dev.heddle.engine.parallel.Region;
import dev.heddle.engine.parallel.Round;
import dev.heddle.fault.FaultInjector;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some switches with their hosts, run cycle by cycle on one thread at a time. In each cycle, what the links deliver is
 * applied before anything decides.
 */
public final class FlitRegion implements Region {
    final int number;
    public final PacketTable packets;
    final FlitsInFlight links;
    public final SwitchPipeline switches;
    final HostInjectors injectors;

    final @Nullable RerouteBuffers rerouteBuffers;

    private final OutputChannels outputs;
    private final FlitAcknowledgements acknowledgements;
    private final RegionExchange exchange;
    private final boolean hasBorder;
    private final LongBatch injected = new LongBatch();
    private final HostRegion hosts;

    FlitRegion(int number, FabricState state, RegionExchange exchange, RunState runState, HostRegion hosts) {
        this.number = number;
        this.outputs = state.outputs();
        this.exchange = exchange;
        this.hosts = hosts;
        hasBorder = state.partition().regions() > 1;
        FaultInjector faults = runState.faults().orElse(null);
        acknowledgements = new FlitAcknowledgements(state, runState.hosts());
        packets = new PacketTable(state.fabric().routing().maxCandidates(), hosts, acknowledgements::expect);
        links = new FlitsInFlight(state.linkTable());
        int firstPort = state.partition().firstPort(number);
        IntStream.range(firstPort, firstPort + state.partition().switchPorts(number))
                .filter(port -> state.fabric().network().width(port) < 1)
                .forEach(port -> links.setShare(port, 1));
        rerouteBuffers = faults == null ? null : new RerouteBuffers(state, faults, packets);
        switches = new SwitchPipeline(
                state, number, packets, links, new RouteComputation(state, packets, runState, rerouteBuffers));
        injectors = new HostInjectors(state, hosts, packets, acknowledgements);
    }

    @Override
    public HostRegion hosts() {
        return hosts;
    }

    @Override
    public void collectMail(int round) {
        exchange.collect(this, round);
    }

    /** A round is no longer than {@link LinkTable#lookAhead}. */
    @Override
    public long run(Round round, int thread, long limit) {
        long end = round.end();
        boolean posted = false;
        for (long now = nextWork(round.start(), end); now < end; now = nextWork(now + 1, end)) {
            runCycle(now);
            posted |= hasBorder && exchange.post(this, thread, now, round.number());
        }
        return posted ? end : nextWork(end, limit);
    }

    /** In an empty region nothing happens until a host wakes. */
    private long nextWork(long now, long limit) {
        if (!packets.isEmpty() || links.carryCredits() || !acknowledgements.isIdle()) {
            return now;
        }
        return injectors.nextWakeUp(now, limit);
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
        injectors.runCycle(now, injected);
        if (rerouteBuffers != null) {
            rerouteBuffers.runCycle(injected);
        }
        links.inject(injected, now + 1);
        injected.clear();
    }
}
