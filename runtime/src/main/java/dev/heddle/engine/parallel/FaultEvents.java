package dev.heddle.engine.parallel;

import dev.heddle.engine.host.HostLayer;
import dev.heddle.fault.FaultInjector;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.fault.FaultTarget;
import dev.heddle.fault.NetworkCondition;
import dev.heddle.topology.Network;

/** Carries out a schedule of faults on an engine, and on its hosts. */
final class FaultEvents implements GlobalEvents, FaultTarget {
    private final FaultInjector faults;
    private final FaultTarget engine;
    private final HostLayer hosts;

    FaultEvents(FaultInjector faults, FaultTarget engine, HostLayer hosts) {
        this.faults = faults;
        this.engine = engine;
        this.hosts = hosts;
    }

    @Override
    public long nextTime() {
        return faults.nextTime();
    }

    @Override
    public void runUntil(long now) {
        faults.runUntil(now);
    }

    @Override
    public void prepare(long now) {
        engine.prepare(now);
    }

    @Override
    public void apply(FaultSchedule.Step step, NetworkCondition condition, long now) {
        engine.apply(step, condition, now);
        Network network = faults.schedule().network();
        step.ports().stream()
                .filter(port -> network.isEndpoint(port) && condition.isDown(port))
                .forEach(port -> hosts.linkDown(port - network.switchPorts(), now));
    }

    @Override
    public long sendNotice(int port, long now) {
        return engine.sendNotice(port, now);
    }

    @Override
    public void reroute(int switchId, long now) {
        engine.reroute(switchId, now);
    }

    @Override
    public int packetsPerPort() {
        return engine.packetsPerPort();
    }
}
