package dev.heddle.run;

import dev.heddle.engine.flow.FlowEngine;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.fault.FaultInjector;
import dev.heddle.metric.FaultReport;
import dev.heddle.metric.IntervalCounters;
import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.job.JobWatch;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.topology.Network;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.job.JobScheduler;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** One run of an experiment on the flow engine: until no job can do any more, or the window ends. */
public final class FlowSimulation {
    private static final int EVENTS_PER_REPORT = 4096;

    private final ExperimentPlan plan;
    private final Network network;
    private final Optional<FaultInjector> faults;
    private final JobScheduler jobs;
    private final FlowEngine engine;

    public FlowSimulation(ExperimentPlan plan) {
        this.plan = plan;
        network = plan.preparedFabric().network();
        faults = plan.openFaults();
        jobs = plan.openJobs(faults);
        engine =
                new FlowEngine((PacketFabric) plan.preparedFabric(), plan.jobs().cluster(), jobs, faults, plan.seed());
    }

    /** Tells the listener, now and then, about what share of the run is over. */
    public RunOutcome run(DoubleConsumer progress) {
        MeasurementWindow window = plan.window();
        double estimatedEnd = (double) plan.end();
        JobWatch watch = new JobWatch(jobs, network, engine::busyTicks, engine::portsOf);
        long now = 0;
        for (long events = 1; !jobs.hasStopped() && engine.nextTime() < window.end(); events++) {
            now = engine.nextTime();
            engine.runAt(now);
            watch.look(now);
            if (events % EVENTS_PER_REPORT == 0) {
                progress.accept(Math.min(1, (double) now / estimatedEnd));
            }
        }
        boolean isCutShort = !window.isOpen() && !jobs.hasStopped();
        if (!window.isOpen()) {
            now = window.end();
            engine.stopAt(now);
        }
        MetricValues values = new MetricValues();
        JobWatch.Findings findings = watch.report(now, isCutShort, values);
        values.put("", ExperimentMetrics.DURATION, Clock.PICOSECONDS.inUnits((double) now));
        LinkUtilisation links = new LinkUtilisation(
                network,
                new double[network.ports()],
                IntStream.range(0, network.ports())
                        .mapToDouble(engine::busyTicks)
                        .toArray(),
                (double) now);
        links.report(values);
        // Without packets there is no accepted rate whose recovery could be timed.
        List<FaultReport> reports = FaultReport.of(
                faults, plan.controls().namesFaults(), new IntervalCounters(window, 0, 1), Clock.PICOSECONDS, values);
        return RunOutcome.of(
                plan,
                findings.isAnyUnfinished() ? RunStatus.UNFINISHED : RunStatus.OK,
                Clock.PICOSECONDS.unit(),
                values,
                new RunOutcome.OfExperiment(reports, List.of(), findings.warnings(), links, List.of(), findings));
    }
}
