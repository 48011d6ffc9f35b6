package dev.heddle.run;

import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.PreparedFlitFabric;
import dev.heddle.engine.host.HostLayer;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.FaultReport;
import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.TrafficCounters;
import dev.heddle.metric.WarmupCheck;
import dev.heddle.metric.job.JobPorts;
import dev.heddle.metric.job.JobWatch;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.routing.Channel;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.job.Job;
import dev.heddle.workload.job.JobTally;
import dev.heddle.workload.traffic.SourceContext;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One run of an experiment: warm up, measure, then keep the sources going until the window's packets have arrived. A
 * saturated run ends with its window, and a deadlocked one as soon as that is seen. With jobs and an open
 * window, it ends when no job can do any more.
 */
public final class Simulation {
    private static final long STEPS_PER_CHECK = 64;
    private static final long STEPS_OF_LEAST_DRAIN = 62_500;
    private static final long MOST_CHECKS = 4096;

    /** A run goes on for a step after its jobs have ended, or for this part of its length if that is more. */
    private static final long PARTS_OF_RUN = 2000;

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
    private final Optional<JobWatch> watch;
    private final Optional<StoppingRule> stoppingRule;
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

        step = sourceContext.clock() == Clock.CYCLES ? 16 : 1_600_000;
        MeasurementWindow planned = plan.window();
        horizon = planned.end() + Math.max(planned.end() - planned.start(), STEPS_OF_LEAST_DRAIN * step);
        runState = plan.open(horizon, seriesEnd);
        window = runState.window();
        hosts = runState.hosts();
        stoppingRule = StoppingRule.of(plan, runState, step);
        engine = plan.preparedFabric().start(runState, threads);
        watch = runState.jobs()
                .map(jobs -> new JobWatch(
                        jobs,
                        plan.preparedFabric().network(),
                        engine::busyTicks,
                        job -> JobPorts.of(
                                jobs.tallies().get(job),
                                plan.preparedFabric().routing(),
                                plan.preparedFabric()
                                        .levelNumber(plan.traffics().size() + job),
                                runState.faults())));
        watch.ifPresent(jobs -> jobs.look(0));
    }

    /** Tells the listener, now and then, what share of the window's end it has reached. */
    public RunOutcome run(DoubleConsumer progress) {
        long end = endsWithJobs() ? window.end() : plan.end();
        runUntil(() -> Math.min(window.start(), end), progress);
        double[] busyAtStart = byPort(engine::busyTicks);
        double[] flitsAtStart = byPort(engine::flitsSent);
        runUntil(() -> Math.min(window.end(), end), progress);
        double[] busyAtEnd = byPort(engine::busyTicks);
        double[] flitsAtEnd = byPort(engine::flitsSent);
        MetricValues values = new MetricValues();
        JobWatch.Findings jobs =
                watch.map(own -> own.report(now, !jobsHaveStopped(), values)).orElse(JobWatch.Findings.NONE);
        boolean drained = deadlock.isEmpty()
                && stoppingRule.filter(StoppingRule::isHopeless).isEmpty()
                && (endsWithJobs() ? plan.traffics().isEmpty() : drain());
        if (deadlock.isEmpty()) {
            deadlock = engine.findDeadlock();
        }
        boolean keptUp = endsWithJobs() ? !hosts.isOverrun((window.start() + now) / 2, now - 1) : drained;
        hosts.close(now);
        engine.countLeftOver();

        PacketFigures.Ending ending = ending(drained);
        long lastTick = window.start() + (long) ending.length();
        if (window.isOpen() && !runState.timeline().endAt(lastTick) && plan.hasSeries()) {
            // Only now is it known how long the series must be. The second run differs in nothing else.
            return new Simulation(plan, threads, lastTick).run(share -> {});
        }
        new PacketFigures(plan, runState, ending, values).report();
        engine.report(ending.length(), values);
        LinkUtilisation links = new LinkUtilisation(
                plan.preparedFabric().network(),
                busyAtStart,
                window.isOpen() ? byPort(engine::busyTicks) : busyAtEnd,
                ending.length());
        links.report(values);
        reportEnergy(
                port -> (window.isOpen() ? engine.flitsSent(port) : flitsAtEnd[port]) - flitsAtStart[port],
                ending.length(),
                values);
        return outcome(status(keptUp, jobs), values, links, jobs);
    }

    private RunStatus status(boolean keptUp, JobWatch.Findings jobs) {
        if (!deadlock.isEmpty()) {
            return RunStatus.DEADLOCK;
        }
        boolean saturated =
                !keptUp || (!window.isCutShort() && trafficCounters().stream().anyMatch(TrafficCounters::pilesUp));
        return jobs.isAnyUnfinished() ? RunStatus.UNFINISHED : saturated ? RunStatus.SATURATED : RunStatus.OK;
    }

    private void reportEnergy(IntToDoubleFunction flits, double cycles, MetricValues values) {
        if (plan.preparedFabric() instanceof PreparedFlitFabric prepared) {
            plan.energy()
                    .ifPresent(model -> model.report(
                            prepared.network(),
                            model.lengths(prepared.network(), prepared.fabric().latency(), plan.layout()),
                            flits,
                            cycles,
                            values));
        }
    }

    private RunOutcome outcome(RunStatus status, MetricValues values, LinkUtilisation links, JobWatch.Findings jobs) {
        List<FaultReport> faults = FaultReport.of(
                runState.faults(), plan.controls().namesFaults(), runState.timeline(), sourceContext.clock(), values);
        List<String> cycle = deadlock.stream()
                .map(channel -> channel.name(plan.preparedFabric().network()))
                .toList();
        Optional<String> imprecision =
                stoppingRule.flatMap(rule -> rule.report(status == RunStatus.OK, sourceContext.clock(), values));
        List<String> warnings = Stream.of(
                        status == RunStatus.OK ? warnings(faults) : deadlockWarnings(),
                        imprecision.stream().toList(),
                        RunOutcome.hasUnboundedLatency(plan, status)
                                        && plan.expectations().stream().anyMatch(Expectation::limitsLatency)
                                ? List.of(
                                        "`until` ended this saturated run while its latency was growing, so no upper bound on that holds")
                                : List.<String>of(),
                        jobs.warnings())
                .flatMap(List::stream)
                .toList();
        return RunOutcome.of(
                plan,
                status,
                sourceContext.clock().unit(),
                values,
                new RunOutcome.OfExperiment(
                        faults, cycle, warnings, links, plan.preparedFabric().promises(), jobs));
    }

    /** Without those of the jobs. */
    private List<TrafficCounters> trafficCounters() {
        return hosts.trafficCounters().subList(0, plan.traffics().size());
    }

    private boolean endsWithJobs() {
        return window.isOpen() && runState.jobs().isPresent();
    }

    private boolean jobsHaveStopped() {
        return runState.jobs().orElseThrow().hasStopped();
    }

    /** A stopping rule may bring the time forward. */
    private void runUntil(LongSupplier time, DoubleConsumer progress) {
        long end = plan.end();
        long check = Math.max(STEPS_PER_CHECK * step, endsWithJobs() ? 0 : end / MOST_CHECKS);
        while (now < time.getAsLong() && deadlock.isEmpty() && !(endsWithJobs() && jobsHaveStopped())) {
            long until = Math.min(time.getAsLong(), now + Math.max(check, endsWithJobs() ? now / PARTS_OF_RUN : 0));
            if (watch.isPresent()) {
                runJobsUntil(until, watch.get());
            } else if (stoppingRule.isPresent()) {
                while (now < Math.min(until, time.getAsLong())) {
                    advance(Math.min(
                                    Math.min(until, time.getAsLong()),
                                    stoppingRule.get().nextTime())
                            - now);
                    stoppingRule.get().look(now);
                }
            } else {
                advance(until - now);
            }
            deadlock = engine.findDeadlock();
            progress.accept(Math.min(1, (double) now / (double) end));
        }
    }

    /** In steps short enough to see each job start and end. */
    private void runJobsUntil(long time, JobWatch jobs) {
        while (now < time && !(endsWithJobs() && jobsHaveStopped())) {
            long until = Math.min(time, now + Math.max(step, now / PARTS_OF_RUN));
            advance(plan.jobs().all().stream()
                            .mapToLong(Job::start)
                            .filter(start -> start > now)
                            .reduce(until, Math::min)
                    - now);
            jobs.look(now);
        }
    }

    private double[] byPort(IntToDoubleFunction figure) {
        return IntStream.range(0, plan.preparedFabric().network().ports())
                .mapToDouble(figure)
                .toArray();
    }

    /** Where there are jobs, or faults or the traffic change in the window, latency is not meant to be steady. */
    private List<String> warnings(List<FaultReport> faults) {
        boolean steady = plan.jobs().isEmpty()
                && plan.controls().precision().isEmpty()
                && plan.traffics().values().stream().allMatch(workload -> workload.isSteadyThrough(window))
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

    /** Jobs alone end the run to the tick. Beside traffic, the window is all that has been simulated. */
    private PacketFigures.Ending ending(boolean drained) {
        boolean endsEarlier = window.isOpen()
                && drained
                && (plan.jobs().isEmpty() || runState.jobs().orElseThrow().isFinished());
        long end = !endsEarlier
                ? Math.min(now, window.end())
                : endsWithJobs()
                        ? runState.jobs().orElseThrow().tallies().stream()
                                .mapToLong(JobTally::end)
                                .max()
                                .orElseThrow()
                        : hosts.trafficCounters().stream()
                                        .mapToLong(TrafficCounters::lastDelivery)
                                        .max()
                                        .orElseThrow()
                                + 1;
        return new PacketFigures.Ending(
                endsWithJobs() ? end : now,
                drained,
                (double) Math.max(0, end - window.start()),
                endsEarlier ? Long.MAX_VALUE : now);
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
}
