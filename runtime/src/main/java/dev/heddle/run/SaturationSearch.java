package dev.heddle.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.configuration.Goal;
import dev.heddle.metric.Readings;
import dev.heddle.metric.Series;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.traffic.SyntheticWorkload;
import dev.heddle.traffic.Workload;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Bisects for the highest load that an experiment sustains. Every probe is a whole run with the same seed. */
final class SaturationSearch {
    private static final int MOST_PROBES = 20;
    private static final double MOST_BLOCKING = 0.01;

    private final ExperimentPlan plan;
    private final Goal goal;
    private final int threads;
    private final SortedMap<Double, Outcome> probes = new TreeMap<>();

    SaturationSearch(ExperimentPlan plan, Goal goal, int threads) {
        this.threads = threads;
        this.plan = plan;
        this.goal = goal;
    }

    Outcome run(DoubleConsumer progress) {
        double most = synthetic()
                .mapToDouble(workload -> workload.headroom(plan.carrier().medium()))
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
        return plan.traffics().values().stream().map(SyntheticWorkload.class::cast);
    }

    private boolean sustains(double factor) {
        Outcome outcome = new Simulation(plan.scaled(factor), threads).run(share -> {});
        probes.put(factor, outcome);
        return outcome.status() == Status.OK
                && outcome.metrics().value("blocking").orElse(0) < MOST_BLOCKING;
    }

    /** Of the highest probe that was sustained or, if none was, of the lowest. */
    private Outcome report(double sustained, double refused) {
        double statedLoad = synthetic()
                        .flatMapToDouble(workload -> workload.senders().mapToDouble(workload::offered))
                        .sum()
                / synthetic()
                        .flatMapToInt(Workload::senders)
                        .distinct()
                        .mapToDouble(plan.carrier().medium()::capacity)
                        .sum();
        Outcome found = requireNonNull(probes.get(sustained > 0 ? sustained : probes.firstKey()));
        Readings readings = found.metrics();
        readings.put("", Goal.SUSTAINED, sustained > 0 ? sustained * statedLoad : Double.NaN);
        readings.put("", Goal.REFUSED, refused * statedLoad);
        for (String metric : List.of("latency.mean", "accepted")) {
            readings.putCurve(
                    Readings.Curves.SEARCH,
                    metric,
                    probes.entrySet().stream()
                            .flatMap(probe -> probe.getValue().metrics().value(metric).stream()
                                    .mapToObj(value -> new Series.Point(probe.getKey() * statedLoad, value)))
                            .toList());
        }
        Stream<String> deadlocks = probes.entrySet().stream()
                .filter(probe -> probe.getValue().status() == Status.DEADLOCK)
                .limit(1)
                .map(probe -> String.format(
                        Locale.ROOT,
                        "the search met a deadlock at load %.4g, and took that for saturation",
                        probe.getKey() * statedLoad));
        Outcome.OfExperiment details = found.experiment();
        return Outcome.of(
                plan,
                found.status(),
                found.timeUnit(),
                readings,
                new Outcome.OfExperiment(
                        details.faults(),
                        details.deadlock(),
                        Stream.concat(details.warnings().stream(), deadlocks).toList(),
                        details.links()));
    }
}
