package dev.heddle.engine.flit;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.BusyTime;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.FlitPortCounters;
import dev.heddle.engine.flit.state.SwitchDesign;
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
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Carries faults out between the rounds of the flit engine, whose ports are those of the network with its {@link RerouteBuffers}. */
final class FlitFaultTarget implements FaultTarget {

    final FaultInjector faults;
    final BusyTime busyTime = new BusyTime();

    private final FlitFabric fabric;
    private final Network plain;
    private final FabricState state;
    private final List<FlitRegion> regions;

    private final PortCounters counters;

    FlitFaultTarget(FabricState state, FaultInjector faults, List<FlitRegion> regions) {
        this.fabric = state.fabric();
        this.plain = faults.schedule().network();
        this.faults = faults;
        this.state = state;
        this.regions = regions;

        counters = new FlitPortCounters(plain::widened, state.outputs());
    }

    @Override
    public void apply(FaultSchedule.Step step, NetworkCondition condition, long now) {
        for (int link : step.fault().part().links()) {
            IntStream.of(link, plain.peer(link)).forEach(port -> {
                regionOf(port).links.setShare(plain.widened(port), condition.share(port));
                busyTime.changeRate(port, (double) counters.forwarded(port), condition.share(port));
            });
        }
        if (step.fault().action() == Fault.Action.FAIL) {
            purge(step, now);
        }
        for (int port : step.ports()) {
            state.outputs().setDown(plain.widened(port), condition.isDown(port));
        }
    }

    private void purge(FaultSchedule.Step step, long now) {
        BitSet deadPorts = new BitSet();
        step.ports().forEach(port -> deadPorts.set(plain.widened(port)));
        List<Integer> switches = step.fault().part().switches();
        switches.forEach(switchId -> requireNonNull(regionOfSwitch(switchId).rerouteBuffers)
                .ports(switchId)
                .forEach(deadPorts::set));
        List<CutPacketRemoval> removals = regions.stream()
                .map(region -> new CutPacketRemoval(state, region, deadPorts, now))
                .toList();
        switches.forEach(
                switchId -> removals.get(regionOfSwitch(switchId).number).cutSwitch(switchId));
        Set<Long> cut =
                removals.stream().flatMapToLong(CutPacketRemoval::find).boxed().collect(Collectors.toSet());
        removals.forEach(removal -> removal.remove(cut));
    }

    private FlitRegion regionOf(int plainPort) {
        return plain.isEndpoint(plainPort)
                ? regions.get(state.partition().regionOfHost(plainPort - plain.switchPorts()))
                : regionOfSwitch(plain.switchOf(plainPort));
    }

    private FlitRegion regionOfSwitch(int switchId) {
        return regions.get(state.partition().regionOf(fabric.network().port(switchId, 0)));
    }

    private IntStream portsOf(int switchId) {
        return IntStream.range(
                fabric.network().port(switchId, 0), fabric.network().port(switchId + 1, 0));
    }

    /** It takes the crossbar at once, and needs no channel or credit: a switch reads it as it comes. */
    @Override
    public long sendNotice(int port, long now) {
        SwitchDesign.Delays delays = fabric.design().delays();
        return regionOf(port)
                        .links
                        .sendControl(plain.widened(port), now + delays.switchAllocation() + delays.traversal())
                + fabric.latency().of(plain, port);
    }

    @Override
    public void reroute(int switchId, long now) {
        int channelBits = fabric.design().channelBits();
        portsOf(switchId)
                .flatMap(port -> IntStream.range(port << channelBits, (port + 1) << channelBits))
                .forEach(regionOfSwitch(switchId).switches::reroute);
    }

    @Override
    public int packetsPerPort() {
        return fabric.design().channels() * fabric.design().buffer();
    }

    /** As the network without reroute buffers numbers them. The channels out of those buffers are left out. */
    List<Channel> plain(List<Channel> cycle) {
        Network network = fabric.network();
        return cycle.stream()
                .filter(channel -> !network.isEndpoint(channel.port()))
                .map(channel -> new Channel(channel.port() - network.switchOf(channel.port()), channel.number()))
                .toList();
    }
}
