package dev.heddle.engine.flit;

import dev.heddle.fault.Condition;
import dev.heddle.fault.Fault;
import dev.heddle.fault.FaultRun;
import dev.heddle.fault.Plant;
import dev.heddle.fault.Schedule;
import dev.heddle.routing.Channel;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Sources;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries faults out in the flit engine, whose ports are those of the network with its {@link Sidings}. */
final class FlitPlant implements Plant {
    final Sidings sidings;
    final FaultRun faults;

    private final FlitFabric fabric;
    private final Network plain;
    private final FlitEngine engine;
    private final Sources sources;

    FlitPlant(FlitFabric fabric, FaultRun faults, FlitEngine engine, Sources sources) {
        this.fabric = fabric;
        this.plain = faults.schedule().network();
        this.faults = faults;
        this.engine = engine;
        this.sources = sources;
        sidings = new Sidings(fabric, faults, engine.packets, engine.outputs, engine.links);
    }

    @Override
    public void apply(Schedule.Step step, Condition condition, long now) {
        for (int link : step.fault().part().links()) {
            IntStream.of(link, plain.peer(link))
                    .forEach(port -> engine.links.queues().setShare(plain.widened(port), condition.share(port)));
        }
        if (step.fault().action() == Fault.Action.FAIL) {
            purge(step, now);
        }
        for (int port : step.ports()) {
            engine.outputs.setDown(plain.widened(port), condition.isDown(port));
            if (plain.isHost(port) && condition.isDown(port)) {
                sources.at(port - plain.switchPorts()).forEach(source -> source.dropQueue(now));
            }
        }
    }

    private void purge(Schedule.Step step, long now) {
        Purge purge = new Purge(
                fabric,
                engine,
                Stream.concat(engine.hosts.senders(), sidings.senders()).toList());
        BitSet deadPorts = new BitSet();
        step.ports().forEach(port -> deadPorts.set(plain.widened(port)));
        for (int switchId : step.fault().part().switches()) {
            portsOf(switchId).forEach(purge::cutBuffers);
            sidings.ports(switchId).forEach(deadPorts::set);
            sidings.empty(switchId, purge::cut);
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
        return engine.links
                        .queues()
                        .controlLeaves(plain.widened(port), now + delays.switchAllocation() + delays.traversal())
                + fabric.latency().of(plain, port);
    }

    @Override
    public void reroute(int switchId, long now) {
        int channelBits = fabric.design().channelBits();
        portsOf(switchId)
                .flatMap(port -> IntStream.range(port << channelBits, (port + 1) << channelBits))
                .forEach(engine.switches::reroute);
    }

    /** As the network without sidings numbers it. The port is a switch's. */
    Channel plain(Channel channel) {
        return new Channel(channel.port() - fabric.network().switchOf(channel.port()), channel.number());
    }
}
