package dev.heddle.run;

import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.host.HostLayer;
import dev.heddle.metric.FairnessMetrics;
import dev.heddle.metric.FaultReport;
import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.TrafficCounters;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.metric.WarmupCheck;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.routing.Channel;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.traffic.SourceContext;
import dev.heddle.workload.traffic.Workload;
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
    private final int threads;
    private final SourceContext sourceContext;
    private final MeasurementWindow window;

    /** How far the engine is advanced at a time while the fabric drains: 16 cycles, or 1.6 us. */
    private final long step;

    private final long horizon;
    private final RunState runState;
    private final HostLayer hosts;
    private final Engine engine;
    private long now;
    private List<Channel> deadlock = List.of();

    /** The engine may use up to so many threads. */
    public Simulation(ExperimentPlan plan, int threads) {
        this(plan, threads, plan.end());
    }

    private Simulation(ExperimentPlan plan, int threads, long seriesEnd) {
        this.plan = plan;
        this.threads = threads;
        sourceContext = plan.preparedFabric().sourceContext();
        window = plan.window();
        step = sourceContext.clock() == Clock.CYCLES ? 16 : 1_600_000;
        horizon = window.end() + Math.max(window.end() - window.start(), STEPS_OF_LEAST_DRAIN * step);
        runState = plan.open(horizon, seriesEnd);
        hosts = runState.hosts();
        engine = plan.preparedFabric().start(runState, threads);
    }

    /** Tells the listener, now and then, what share of the window's end it has reached. */
    public RunOutcome run(DoubleConsumer progress) {
        long end = plan.end();
        runUntil(Math.min(window.start(), end), end, progress);
        double[] busyAtStart = busyTicks();
        runUntil(end, end, progress);
        double[] busyAtEnd = busyTicks();
        boolean drained = deadlock.isEmpty() && drain();
        if (deadlock.isEmpty()) {
            deadlock = engine.findDeadlock();
        }
        hosts.close(now);
        engine.countLeftOver();
        boolean saturated = !drained || hosts.trafficCounters().stream().anyMatch(TrafficCounters::pilesUp);
        double length = windowLength(drained);
        long lastTick = window.start() + (long) length;
        if (window.isOpen() && !runState.timeline().endAt(lastTick) && hasSeries()) {
            // Only now is it known how long the series must be. The second run differs in nothing else.
            return new Simulation(plan, threads, lastTick).run(share -> {});
        }
        MetricValues values = metrics(drained, length);
        LinkUtilisation links = new LinkUtilisation(
                plan.preparedFabric().network(), busyAtStart, window.isOpen() ? busyTicks() : busyAtEnd, length);
        links.report(values);
        List<FaultReport> faults = runState.faults()
                .map(run -> FaultReport.of(run, runState.timeline(), sourceContext.clock(), values))
                .orElse(List.of());
        if (runState.faults().isEmpty() && plan.controls().namesFaults()) {
            FaultReport.summarise(faults, 0, 0, 0, values);
        }
        RunStatus status = !deadlock.isEmpty() ? RunStatus.DEADLOCK : saturated ? RunStatus.SATURATED : RunStatus.OK;
        List<String> cycle = deadlock.stream()
                .map(channel -> channel.name(plan.preparedFabric().network()))
                .toList();
        return RunOutcome.of(
                plan,
                status,
                sourceContext.clock().unit(),
                values,
                new RunOutcome.OfExperiment(
                        faults,
                        cycle,
                        status == RunStatus.OK ? warnings(faults) : deadlockWarnings(),
                        links,
                        plan.preparedFabric().promises()));
    }

    private boolean hasSeries() {
        return plan.controls().reportsSeries()
                || !plan.preparedFabric().groups().isEmpty();
    }

    private void runUntil(long time, long end, DoubleConsumer progress) {
        while (now < time && deadlock.isEmpty()) {
            advance(Math.min(Math.max(STEPS_PER_CHECK * step, end / MOST_CHECKS), time - now));
            deadlock = engine.findDeadlock();
            progress.accept((double) now / (double) end);
        }
    }

    private double[] busyTicks() {
        return IntStream.range(0, plan.preparedFabric().network().ports())
                .mapToDouble(engine::busyTicks)
                .toArray();
    }

    /** Where faults or the traffic change in the window, latency is not meant to be steady. */
    private List<String> warnings(List<FaultReport> faults) {
        boolean steady = plan.traffics().values().stream().allMatch(workload -> workload.isSteadyThrough(window))
                && faults.stream()
                        .allMatch(fault -> fault.time() < sourceContext.clock().inUnits((double) window.start()));
        return WarmupCheck.find(hosts.trafficCounters(), window, sourceContext.clock()).filter(any -> steady).stream()
                .map(reason -> "the warm-up was too short: " + reason + "; lengthen `warmup`")
                .toList();
    }

    private List<String> deadlockWarnings() {
        return runState
                .faults()
                .filter(faults -> !deadlock.isEmpty() && faults.stores().isAnyFull())
                .stream()
                .map(faults -> "a switch had no room to set packets aside; raise the schedule's `set_aside_buffer`")
                .toList();
    }

    private double windowLength(boolean drained) {
        long end = window.isOpen() && drained
                ? hosts.trafficCounters().stream()
                                .mapToLong(TrafficCounters::lastDelivery)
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
        for (long steps = 0; !hosts.isSettled(); steps++) {
            if (steps % STEPS_PER_CHECK == 0) {
                deadlock = engine.findDeadlock();
                if (!deadlock.isEmpty()
                        || now + STEPS_PER_CHECK * step > horizon
                        || hosts.isOverrun((window.start() + now) / 2, now - 1)) {
                    return false;
                }
            }
            advance(step);
        }
        return true;
    }

    private MetricValues metrics(boolean drained, double length) {
        List<TrafficCounters> trafficCounters = hosts.trafficCounters();
        List<String> names = List.copyOf(plan.traffics().keySet());
        List<Integer> all = IntStream.range(0, names.size()).boxed().toList();
        long seriesReach = window.isOpen() && drained ? Long.MAX_VALUE : now;
        MetricValues values = new MetricValues();
        BiConsumer<String, List<Integer>> report = (prefix, group) -> {
            List<TrafficCounters> members =
                    group.stream().map(trafficCounters::get).toList();
            TrafficMetrics figures =
                    new TrafficMetrics(members, length, linkRates(group), drained, sourceContext.clock());
            figures.report(prefix, values);
            if (prefix.startsWith(MetricPrefixes.LANE)) {
                values.putSeries(
                        prefix + "share", runState.timeline().shareOf(members, seriesReach, sourceContext.clock()));
            } else if (prefix.isEmpty() || names.size() > 1) {
                figures.reportDistribution(prefix, values);
            }
            FairnessMetrics.report(members, host -> length * sourceContext.capacity(host), prefix, values);
        };
        report.accept("", all);
        values.put("", ExperimentMetrics.DURATION, sourceContext.clock().inUnits((double) now));
        values.put("", ExperimentMetrics.THROTTLED, (double) runState.timeline().throttledInWindow() / length);
        values.put("", ExperimentMetrics.ACKNOWLEDGEMENTS, (double) hosts.acknowledgementsSent());
        if (plan.controls().reportsSeries()) {
            runState.timeline().report(seriesReach, linkRates(all), sourceContext.clock(), values);
        }
        for (int traffic = 0; traffic < names.size(); traffic++) {
            report.accept(names.get(traffic) + ".", List.of(traffic));
            if (sourceContext.clock() == Clock.PICOSECONDS) {
                values.put(
                        names.get(traffic) + ".",
                        ExperimentMetrics.ADMITTED,
                        plan.preparedFabric().refused().contains(traffic) ? 0 : 1);
            }
        }
        plan.preparedFabric().groups().forEach(report);
        engine.report(length, values);
        return values;
    }

    /** What the links of the hosts that send in some traffics carry together, per tick. */
    private double linkRates(List<Integer> traffics) {
        List<Workload> workloads = List.copyOf(plan.traffics().values());
        return traffics.stream()
                .map(workloads::get)
                .flatMapToInt(Workload::senders)
                .distinct()
                .mapToDouble(sourceContext::capacity)
                .sum();
    }
}
