package dev.heddle.engine.flit;

import dev.heddle.engine.Engine;
import dev.heddle.engine.IntList;
import dev.heddle.metric.Tally;
import dev.heddle.routing.Channel;
import dev.heddle.traffic.Sources;
import java.util.List;

/** Runs a flit fabric cycle by cycle. In each cycle, what the links deliver is applied before anything decides. */
public final class FlitEngine implements Engine {
    final Packets packets;
    final OutputChannels outputs;
    final Links links;
    final Switches switches;

    private final Hosts hosts;
    private final Tally[] tallies;
    private final WaitGraph waitGraph;
    private long now;

    public FlitEngine(FlitFabric fabric, Sources sources) {
        packets = new Packets(fabric.routing().maxCandidates());
        outputs = new OutputChannels(fabric);
        links = new Links(fabric);
        switches = new Switches(fabric, packets, outputs, links);
        hosts = new Hosts(fabric, sources, packets, outputs, links);
        tallies = sources.tallies().toArray(Tally[]::new);
        waitGraph = new WaitGraph(fabric, packets, outputs, links, switches);
    }

    @Override
    public void advanceTo(long time) {
        for (skipIdle(time); now < time; now++, skipIdle(time)) {
            returnCredits(links.credits.take(now));
            deliver(links.toHosts.take(now));
            hosts.runCycle(now);
            switches.runCycle(now);
        }
    }

    /** In an empty fabric nothing happens until a host wakes. */
    private void skipIdle(long limit) {
        if (packets.isEmpty() && links.credits.isEmpty()) {
            now = hosts.nextWakeUp(now, limit);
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
            packets.receiveFlit(flits.get(i + 1), now, tallies);
        }
    }

    @Override
    public List<Channel> findDeadlock() {
        return waitGraph.findDeadlock();
    }

    @Override
    public void countLeftOver() {
        packets.countLeftOver(tallies);
    }
}
