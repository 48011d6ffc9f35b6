package dev.heddle.run;

import dev.heddle.engine.Engine;
import dev.heddle.engine.flit.FlitEngine;
import dev.heddle.metric.Readings;
import dev.heddle.metric.Tally;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.metric.Window;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.routing.Channel;
import dev.heddle.traffic.Sources;
import dev.heddle.traffic.Workload;
import dev.heddle.value.Unit;
import java.util.Iterator;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * One run of an experiment: warm up, measure, then keep the sources going until the window's packets have arrived. A
 * saturated run ends with its window, and a deadlocked one as soon as that is seen.
 */
public final class Simulation {
    private static final long CHECK_INTERVAL = 1024;
    private static final long DRAIN_INTERVAL = 16;
    private static final long LEAST_DRAIN_LIMIT = 1_000_000;

    private final ExperimentPlan plan;
    private final Window window;
    private final long horizon;
    private final Sources sources;
    private final Engine engine;
    private long now;
    private List<Channel> deadlock = List.of();

    public Simulation(ExperimentPlan plan) {
        this.plan = plan;
        window = plan.window();
        horizon = window.end() + Math.max(window.end() - window.start(), LEAST_DRAIN_LIMIT);
        sources = new Sources(
                List.copyOf(plan.traffics().values()), plan.fabric().network(), window, horizon, plan.seed());
        engine = new FlitEngine(plan.fabric(), sources);
    }

    /** Tells the listener, now and then, what share of the window's end it has reached. */
    public Outcome run(DoubleConsumer progress) {
        long end = window.isOpen()
                ? plan.traffics().values().stream()
                        .mapToLong(workload -> workload.end().orElseThrow())
                        .max()
                        .orElseThrow()
                : window.end();
        while (now < end && deadlock.isEmpty()) {
            advance(Math.min(CHECK_INTERVAL, end - now));
            deadlock = engine.findDeadlock();
            progress.accept((double) now / (double) end);
        }
        boolean drained = deadlock.isEmpty() && drain();
        if (deadlock.isEmpty()) {
            deadlock = engine.findDeadlock();
        }
        sources.close(now);
        engine.countLeftOver();
        return outcome(drained);
    }

    private void advance(long ticks) {
        now += ticks;
        engine.advanceTo(now);
    }

    /** Returns false as soon as it is clear that the window's packets will not all arrive in fair time. */
    private boolean drain() {
        for (long waited = 0; !sources.isSettled(window); waited += DRAIN_INTERVAL) {
            if (waited % CHECK_INTERVAL == 0) {
                deadlock = engine.findDeadlock();
                if (!deadlock.isEmpty()
                        || now + CHECK_INTERVAL > horizon
                        || sources.isOverrun((window.start() + now) / 2, now - 1)) {
                    return false;
                }
            }
            advance(DRAIN_INTERVAL);
        }
        return true;
    }

    private Outcome outcome(boolean drained) {
        Readings metrics = new Readings();
        List<Tally> tallies = sources.tallies();
        long end = window.isOpen() && drained
                ? tallies.stream().mapToLong(Tally::lastDelivery).max().orElseThrow() + 1
                : Math.min(now, window.end());
        double length = (double) Math.max(0, end - window.start());
        long senders = plan.traffics().values().stream()
                .flatMapToInt(Workload::senders)
                .distinct()
                .count();
        new TrafficMetrics(tallies, length * (double) senders, drained, 1).report("", metrics);
        metrics.put("", ExperimentPlan.DURATION, (double) now);
        Iterator<Tally> tally = tallies.iterator();
        plan.traffics()
                .forEach((name, workload) -> new TrafficMetrics(
                                List.of(tally.next()),
                                length * (double) workload.senders().count(),
                                drained,
                                1)
                        .report(name + ".", metrics));
        boolean saturated = !drained || tallies.stream().anyMatch(Tally::pilesUp);
        return new Outcome(
                !deadlock.isEmpty() ? Status.DEADLOCK : saturated ? Status.SATURATED : Status.OK,
                Unit.CYCLES,
                metrics,
                plan.expectations().stream()
                        .map(expectation -> expectation.judge(metrics, Unit.CYCLES))
                        .toList(),
                deadlock.stream()
                        .map(channel -> channel.name(plan.fabric().network()))
                        .toList());
    }
}
