package dev.heddle.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.configuration.SaturationGoal;
import dev.heddle.metric.BoundedSeries;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.job.JobWatch;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.traffic.Workloads;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.Workload;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Bisects for the highest load that an experiment sustains. Every probe has the same seed, and a hopeless one ends early. */
final class SaturationSearch {
    private static final int MOST_PROBES = 20;
    private static final double MOST_BLOCKING = 0.01;

    private final ExperimentPlan plan;
    private final SaturationGoal goal;
    private final int threads;
    private final SortedMap<Double, RunOutcome> probes = new TreeMap<>();

    SaturationSearch(ExperimentPlan plan, SaturationGoal goal, int threads) {
        this.threads = threads;
        this.plan = plan;
        this.goal = goal;
    }

    RunOutcome run(DoubleConsumer progress) {
        double most = synthetic()
                .mapToDouble(workload -> workload.headroom(plan.preparedFabric().sourceContext()))
                .min()
                .orElseThrow();
        double expectedProbes = 2 - Math.log(goal.precision()) / Math.log(2);
        double low = 0;
        double high = most;
        while (high - low > goal.precision() * high && probes.size() < MOST_PROBES) {
            double middle = (low + high) / 2;
            if (sustains(middle)) {
                low = middle;
            } else {
                high = middle;
            }
            progress.accept(Math.min(1, probes.size() / expectedProbes));
        }
        boolean unbounded = high == most && sustains(most);
        return report(unbounded ? most : low, unbounded ? Double.NaN : high);
    }

    private Stream<SyntheticWorkload> synthetic() {
        return Workloads.synthetic(plan.traffics().values());
    }

    private boolean sustains(double factor) {
        RunOutcome outcome = new Simulation(plan.scaled(factor), threads).run(share -> {});
        probes.put(factor, outcome);
        return outcome.status() == RunStatus.OK
                && outcome.metrics().value("blocking").orElse(0) < MOST_BLOCKING;
    }

    /** Of the highest probe that was sustained or, if none was, of the lowest. */
    private RunOutcome report(double sustained, double refused) {
        double statedLoad = synthetic()
                        .flatMapToDouble(workload -> workload.senders().mapToDouble(workload::offered))
                        .sum()
                / synthetic()
                        .flatMapToInt(Workload::senders)
                        .distinct()
                        .mapToDouble(plan.preparedFabric().sourceContext()::capacity)
                        .sum();
        RunOutcome found = requireNonNull(probes.get(sustained > 0 ? sustained : probes.firstKey()));
        MetricValues values = found.metrics();
        values.put("", SaturationGoal.SUSTAINED, sustained > 0 ? sustained * statedLoad : Double.NaN);
        values.put("", SaturationGoal.REFUSED, refused * statedLoad);
        for (String metric : List.of("latency.mean", "accepted")) {
            values.putCurve(
                    MetricValues.Curves.SEARCH,
                    metric,
                    probes.entrySet().stream()
                            .flatMap(probe -> probe.getValue().metrics().value(metric).stream()
                                    .mapToObj(value -> new BoundedSeries.Point(probe.getKey() * statedLoad, value)))
                            .toList());
        }
        Stream<String> deadlocks = probes.entrySet().stream()
                .filter(probe -> probe.getValue().status() == RunStatus.DEADLOCK)
                .limit(1)
                .map(probe -> String.format(
                        Locale.ROOT,
                        "the search met a deadlock at load %.4g, and took that for saturation",
                        probe.getKey() * statedLoad));
        RunOutcome.OfExperiment details = found.experiment();
        return RunOutcome.of(
                plan,
                found.status(),
                found.timeUnit(),
                values,
                new RunOutcome.OfExperiment(
                        details.faults(),
                        details.deadlock(),
                        Stream.concat(details.warnings().stream(), deadlocks).toList(),
                        details.links(),
                        details.promises(),
                        JobWatch.Findings.NONE));
    }
}
