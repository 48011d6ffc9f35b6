package dev.heddle.engine.flit;

import dev.heddle.engine.Engine;
import dev.heddle.engine.IntList;
import dev.heddle.engine.Scenario;
import dev.heddle.fault.FaultRun;
import dev.heddle.routing.Channel;
import dev.heddle.throttle.Sensors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a flit fabric cycle by cycle. In each cycle, what the links deliver is applied before anything decides. */
public final class FlitEngine implements Engine {
    final Packets packets;
    final OutputChannels outputs;
    final Links links;
    final Switches switches;

    final Hosts hosts;
    private final Sensors sensors;
    private final WaitGraph waitGraph;
    private final @Nullable FlitPlant plant;
    private long now;

    public FlitEngine(FlitFabric plain, Scenario scenario) {
        FaultRun faults = scenario.faults().orElse(null);
        FlitFabric fabric = faults == null ? plain : plain.withSidings();
        packets = new Packets(
                fabric.routing().maxCandidates(),
                scenario.sources().tallies(),
                (journey, time) -> scenario.acknowledge(journey, 0, time));
        outputs = new OutputChannels(fabric);
        links = new Links(fabric, scenario);
        switches = new Switches(fabric, packets, outputs, links, new RouteUnit(fabric, packets, outputs, faults));
        sensors = new FlitSensors(faults == null ? port -> port : plain.network()::widened, outputs, links);
        hosts = new Hosts(fabric, scenario, packets, outputs, links, sensors);
        waitGraph = new WaitGraph(fabric, packets, outputs, links, switches);
        plant = faults == null ? null : new FlitPlant(fabric, faults, this, scenario.sources());
        if (plant != null) {
            plant.faults.start(plant);
        }
    }

    @Override
    public void advanceTo(long time) {
        for (skipIdle(time); now < time; now++, skipIdle(time)) {
            if (plant != null) {
                plant.faults.runUntil(now);
            }
            returnCredits(links.credits.take(now));
            deliver(links.toHosts.take(now));
            hosts.runCycle(now);
            if (plant != null) {
                plant.sidings.runCycle(now);
            }
            switches.runCycle(now);
        }
    }

    /** In an empty fabric nothing happens until a host wakes, or a fault or its notice is due. */
    private void skipIdle(long limit) {
        if (packets.isEmpty() && links.credits.isEmpty()) {
            now = hosts.nextWakeUp(now, plant == null ? limit : Math.min(limit, plant.faults.nextTime()));
        }
    }

    private void returnCredits(IntList channels) {
        for (int i = 0; i < channels.size(); i++) {
            outputs.returnCredit(channels.get(i));
        }
    }

    /** A host takes every flit at once. */
    private void deliver(IntList flits) {
        for (int i = 0; i < flits.size(); i += 2) {
            links.sendCredit(flits.get(i), now + 1);
            if (plant != null && plant.sidings.has(flits.get(i))) {
                plant.sidings.receiveFlit(flits.get(i), flits.get(i + 1), now);
            } else {
                packets.receiveFlit(flits.get(i + 1), now);
            }
        }
    }

    @Override
    public List<Channel> findDeadlock() {
        if (plant == null) {
            return waitGraph.findDeadlock();
        }
        return plant.faults.isSettled()
                ? waitGraph.findDeadlock().stream().map(plant::plain).toList()
                : List.of();
    }

    @Override
    public double busyTicks(int port) {
        return (double) sensors.forwarded(port);
    }

    @Override
    public void countLeftOver() {
        packets.countLeftOver();
    }
}
