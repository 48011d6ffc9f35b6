package dev.heddle.engine.flit;

import dev.heddle.engine.Engine;
import dev.heddle.engine.Scenario;
import dev.heddle.metric.Tally;
import dev.heddle.routing.Channel;
import dev.heddle.throttle.Sensors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a flit fabric as {@link Region}s. No result depends on their number, or on that of the threads. */
public final class FlitEngine implements Engine {
    final FabricState state;
    final List<Region> regions = new ArrayList<>();

    private final List<Worker> workers = new ArrayList<>();
    private final Border border;
    private final Sensors sensors;
    private final WaitGraph waitGraph;
    private final List<Tally> tallies;
    private final @Nullable FlitPlant plant;
    private long now;

    /** Faults and throttles reach across the fabric within a cycle, so a run with either is one region. */
    static FlitEngine start(FlitFabric plain, Scenario scenario, int threads) {
        FlitFabric fabric = scenario.faults().isPresent() ? plain.withSidings() : plain;
        return new FlitEngine(
                fabric, scenario, scenario.isWatched() ? new Partition(fabric, 1, 1) : Partition.of(fabric, threads));
    }

    FlitEngine(FlitFabric fabric, Scenario scenario, Partition partition) {
        state = new FabricState(fabric, partition, scenario);
        border = new Border(state.wires(), partition);
        sensors = state.sensors(scenario);
        tallies = scenario.sources().tallies();
        List<List<Integer>> hosts = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(partition.regions())
                .toList();
        for (int host = 0; host < scenario.sources().hosts(); host++) {
            hosts.get(partition.regionOfHost(host)).add(host);
        }
        workers.add(new Worker(0, tallies));
        while (workers.size() < partition.threads()) {
            workers.add(new Worker(workers.size(), scenario.sources().branch()));
        }
        for (int region = 0; region < partition.regions(); region++) {
            regions.add(new Region(region, state, border, scenario, hosts.get(region), workers.get(0)));
        }
        waitGraph = new WaitGraph(state, regions);
        plant = regions.get(0).plant;
        if (plant != null) {
            plant.faults.start(plant);
        }
    }

    @Override
    public void advanceTo(long time) {
        new Crew(workers, regions, border, state.wires().lookAhead, now, time).run();
        now = Math.max(now, time);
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
        regions.forEach(region -> region.packets.countLeftOver(tallies));
    }
}
