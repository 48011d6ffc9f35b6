package dev.heddle.engine.flit;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.BusyTime;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.FlitPortCounters;
import dev.heddle.engine.flit.state.LinkQueues;
import dev.heddle.engine.flit.state.SwitchDesign;
import dev.heddle.engine.host.SourceQueues;
import dev.heddle.fault.Fault;
import dev.heddle.fault.FaultInjector;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.fault.FaultTarget;
import dev.heddle.fault.NetworkCondition;
import dev.heddle.routing.Channel;
import dev.heddle.throttle.PortCounters;
import dev.heddle.topology.Network;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Carries faults out in the flit engine, whose ports are those of the network with its {@link RerouteBuffers}. */
final class FlitFaultTarget implements FaultTarget {
    private final RerouteBuffers rerouteBuffers;
    final FaultInjector faults;
    final BusyTime busyTime = new BusyTime();

    private final FlitFabric fabric;
    private final Network plain;
    private final FabricState state;
    private final Region region;
    private final LinkQueues queues;
    private final SourceQueues sources;
    private final PortCounters counters;

    /** The region is the whole fabric. */
    FlitFaultTarget(FabricState state, FaultInjector faults, Region region, SourceQueues sources) {
        this.fabric = state.fabric();
        this.plain = faults.schedule().network();
        this.faults = faults;
        this.state = state;
        this.region = region;
        this.queues = requireNonNull(state.linkTable().queues);
        this.sources = sources;
        counters = new FlitPortCounters(plain::widened, state.outputs());
        rerouteBuffers = requireNonNull(region.rerouteBuffers);
    }

    @Override
    public void apply(FaultSchedule.Step step, NetworkCondition condition, long now) {
        for (int link : step.fault().part().links()) {
            IntStream.of(link, plain.peer(link)).forEach(port -> {
                queues.setShare(plain.widened(port), condition.share(port));
                busyTime.changeRate(port, (double) counters.forwarded(port), condition.share(port));
            });
        }
        if (step.fault().action() == Fault.Action.FAIL) {
            purge(step, now);
        }
        for (int port : step.ports()) {
            state.outputs().setDown(plain.widened(port), condition.isDown(port));
            if (plain.isHost(port) && condition.isDown(port)) {
                sources.at(port - plain.switchPorts()).forEach(source -> source.dropQueue(now));
            }
        }
    }

    private void purge(FaultSchedule.Step step, long now) {
        CutPacketRemoval purge = new CutPacketRemoval(state, region);
        BitSet deadPorts = new BitSet();
        step.ports().forEach(port -> deadPorts.set(plain.widened(port)));
        for (int switchId : step.fault().part().switches()) {
            portsOf(switchId).forEach(purge::cutBuffers);
            rerouteBuffers.ports(switchId).forEach(deadPorts::set);
            rerouteBuffers.stored(switchId).forEach(purge::cut);
        }
        purge.run(deadPorts, now);
    }

    private IntStream portsOf(int switchId) {
        return IntStream.range(
                fabric.network().port(switchId, 0), fabric.network().port(switchId + 1, 0));
    }

    /** It takes the crossbar at once, and needs no channel or credit: a switch reads it as it comes. */
    @Override
    public long sendNotice(int port, long now) {
        SwitchDesign.Delays delays = fabric.design().delays();
        return queues.controlLeaves(plain.widened(port), now + delays.switchAllocation() + delays.traversal())
                + fabric.latency().of(plain, port);
    }

    @Override
    public void reroute(int switchId, long now) {
        int channelBits = fabric.design().channelBits();
        portsOf(switchId)
                .flatMap(port -> IntStream.range(port << channelBits, (port + 1) << channelBits))
                .forEach(region.switches::reroute);
    }

    @Override
    public int packetsPerPort() {
        return fabric.design().channels() * fabric.design().buffer();
    }

    /** As the network without reroute buffers numbers them. The channels out of those buffers are left out. */
    List<Channel> plain(List<Channel> cycle) {
        Network network = fabric.network();
        return cycle.stream()
                .filter(channel -> !network.isHost(channel.port()))
                .map(channel -> new Channel(channel.port() - network.switchOf(channel.port()), channel.number()))
                .toList();
    }
}
