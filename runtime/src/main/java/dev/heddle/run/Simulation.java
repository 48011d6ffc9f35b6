package dev.heddle.run;

import dev.heddle.engine.Engine;
import dev.heddle.engine.Scenario;
import dev.heddle.engine.packet.LaneMetrics;
import dev.heddle.fault.FaultReport;
import dev.heddle.metric.Clock;
import dev.heddle.metric.Fairness;
import dev.heddle.metric.Readings;
import dev.heddle.metric.Tally;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.metric.Transient;
import dev.heddle.metric.Utilisation;
import dev.heddle.metric.Window;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.routing.Channel;
import dev.heddle.traffic.Medium;
import dev.heddle.traffic.Sources;
import dev.heddle.traffic.Workload;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * One run of an experiment: warm up, measure, then keep the sources going until the window's packets have arrived. A
 * saturated run ends with its window, and a deadlocked one as soon as that is seen.
 */
public final class Simulation {
    private static final long STEPS_PER_CHECK = 64;
    private static final long STEPS_OF_LEAST_DRAIN = 62_500;
    private static final long MOST_CHECKS = 4096;

    private final ExperimentPlan plan;
    private final Medium medium;
    private final Window window;

    /** How far the engine is advanced at a time while the fabric drains: 16 cycles, or 1.6 us. */
    private final long step;

    private final long horizon;
    private final Scenario scenario;
    private final Sources sources;
    private final Engine engine;
    private long now;
    private List<Channel> deadlock = List.of();

    /** The engine may use up to so many threads. */
    public Simulation(ExperimentPlan plan, int threads) {
        this.plan = plan;
        medium = plan.carrier().medium();
        window = plan.window();
        step = medium.clock() == Clock.CYCLES ? 16 : 1_600_000;
        horizon = window.end() + Math.max(window.end() - window.start(), STEPS_OF_LEAST_DRAIN * step);
        scenario = plan.open(horizon);
        sources = scenario.sources();
        engine = plan.carrier().start(scenario, threads);
    }

    /** Tells the listener, now and then, what share of the window's end it has reached. */
    public Outcome run(DoubleConsumer progress) {
        long end = plan.end();
        runUntil(Math.min(window.start(), end), end, progress);
        double[] busyAtStart = busyTicks();
        runUntil(end, end, progress);
        double[] busyAtEnd = busyTicks();
        boolean drained = deadlock.isEmpty() && drain();
        if (deadlock.isEmpty()) {
            deadlock = engine.findDeadlock();
        }
        sources.close(now);
        engine.countLeftOver();
        boolean saturated = !drained || sources.tallies().stream().anyMatch(Tally::pilesUp);
        double length = windowLength(drained);
        Readings readings = metrics(drained, length);
        Utilisation links = new Utilisation(
                plan.carrier().network(), busyAtStart, window.isOpen() ? busyTicks() : busyAtEnd, length);
        links.report(readings);
        List<FaultReport> faults = scenario.faults()
                .map(run -> run.report(scenario.timeline(), medium.clock(), readings))
                .orElse(List.of());
        if (scenario.faults().isEmpty() && plan.controls().namesFaults()) {
            FaultReport.summarise(faults, 0, 0, readings);
        }
        Status status = !deadlock.isEmpty() ? Status.DEADLOCK : saturated ? Status.SATURATED : Status.OK;
        List<String> cycle = deadlock.stream()
                .map(channel -> channel.name(plan.carrier().network()))
                .toList();
        return Outcome.of(
                plan,
                status,
                medium.clock().unit(),
                readings,
                new Outcome.OfExperiment(faults, cycle, status == Status.OK ? warnings(faults) : List.of(), links));
    }

    private void runUntil(long time, long end, DoubleConsumer progress) {
        while (now < time && deadlock.isEmpty()) {
            advance(Math.min(Math.max(STEPS_PER_CHECK * step, end / MOST_CHECKS), time - now));
            deadlock = engine.findDeadlock();
            progress.accept((double) now / (double) end);
        }
    }

    private double[] busyTicks() {
        return IntStream.range(0, plan.carrier().network().ports())
                .mapToDouble(engine::busyTicks)
                .toArray();
    }

    /** Where faults or the traffic change in the window, latency is not meant to be steady. */
    private List<String> warnings(List<FaultReport> faults) {
        boolean steady = plan.traffics().values().stream().allMatch(workload -> workload.isSteadyThrough(window))
                && faults.stream()
                        .allMatch(fault -> fault.time() < medium.clock().inUnits((double) window.start()));
        return Transient.find(sources.tallies(), window, medium.clock()).filter(any -> steady).stream()
                .map(reason -> "the warm-up was too short: " + reason + "; lengthen `warmup`")
                .toList();
    }

    private double windowLength(boolean drained) {
        long end = window.isOpen() && drained
                ? sources.tallies().stream()
                                .mapToLong(Tally::lastDelivery)
                                .max()
                                .orElseThrow()
                        + 1
                : Math.min(now, window.end());
        return (double) Math.max(0, end - window.start());
    }

    private void advance(long ticks) {
        now += ticks;
        engine.advanceTo(now);
    }

    /** Returns false as soon as it is clear that the window's packets will not all arrive in fair time. */
    private boolean drain() {
        for (long steps = 0; !sources.isSettled(); steps++) {
            if (steps % STEPS_PER_CHECK == 0) {
                deadlock = engine.findDeadlock();
                if (!deadlock.isEmpty()
                        || now + STEPS_PER_CHECK * step > horizon
                        || sources.isOverrun((window.start() + now) / 2, now - 1)) {
                    return false;
                }
            }
            advance(step);
        }
        return true;
    }

    private Readings metrics(boolean drained, double length) {
        List<Tally> tallies = sources.tallies();
        List<String> names = List.copyOf(plan.traffics().keySet());
        List<Integer> all = IntStream.range(0, names.size()).boxed().toList();
        Readings readings = new Readings();
        BiConsumer<String, List<Integer>> report = (prefix, group) -> {
            List<Tally> members = group.stream().map(tallies::get).toList();
            TrafficMetrics figures = new TrafficMetrics(members, length, linkRates(group), drained, medium.clock());
            figures.report(prefix, readings);
            if (prefix.startsWith(LaneMetrics.LANE)) {
                readings.putSeries(prefix + "share", scenario.timeline().shareOf(members, now, medium.clock()));
            } else if (prefix.isEmpty() || names.size() > 1) {
                figures.reportDistribution(prefix, readings);
            }
            Fairness.report(members, host -> length * medium.capacity(host), prefix, readings);
        };
        report.accept("", all);
        readings.put("", ExperimentMetrics.DURATION, medium.clock().inUnits((double) now));
        readings.put(
                "", ExperimentMetrics.THROTTLED, (double) scenario.timeline().throttledInWindow() / length);
        if (plan.controls().reportsSeries()) {
            scenario.timeline().report(now, linkRates(all), medium.clock(), readings);
        }
        for (int traffic = 0; traffic < names.size(); traffic++) {
            report.accept(names.get(traffic) + ".", List.of(traffic));
            if (medium.clock() == Clock.PICOSECONDS) {
                readings.put(
                        names.get(traffic) + ".",
                        ExperimentMetrics.ADMITTED,
                        plan.carrier().refused().contains(traffic) ? 0 : 1);
            }
        }
        plan.carrier().groups().forEach(report);
        engine.report(length, readings);
        return readings;
    }

    /** What the links of the hosts that send in some traffics carry together, per tick. */
    private double linkRates(List<Integer> traffics) {
        List<Workload> workloads = List.copyOf(plan.traffics().values());
        return traffics.stream()
                .map(workloads::get)
                .flatMapToInt(Workload::senders)
                .distinct()
                .mapToDouble(medium::capacity)
                .sum();
    }
}
