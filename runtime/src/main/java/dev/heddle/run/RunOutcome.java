package dev.heddle.run;

import dev.heddle.layout.Rack;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.FaultReport;
import dev.heddle.metric.LayoutMetrics;
import dev.heddle.metric.LevelPromise;
import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.job.JobWatch;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.StudyPlan;
import dev.heddle.value.Unit;
import java.util.List;

/**
 * What a study found at one point; the same for the same configuration.
 *
 * @param timeUnit {@link Unit#NONE} for a queue or a layout
 */
public record RunOutcome(
        RunStatus status, Unit timeUnit, MetricValues metrics, List<Expectation.Verdict> verdicts, Details details) {
    /** What only one kind of study has. */
    public sealed interface Details {}

    /** The deadlock lists channels that each wait for the next, and is empty unless the status says so. */
    public record OfExperiment(
            List<FaultReport> faults,
            List<String> deadlock,
            List<String> warnings,
            LinkUtilisation links,
            List<LevelPromise> promises,
            JobWatch.Findings jobs)
            implements Details {}

    public record OfLayout(List<Rack> racks) implements Details {}

    /** Whether an analytic method made an approximation. */
    public record OfQueue(boolean approximate) implements Details {}

    static RunOutcome of(StudyPlan plan, RunStatus status, Unit timeUnit, MetricValues metrics, Details details) {
        if (plan instanceof ExperimentPlan experiment) {
            experiment.layout().ifPresent(layout -> LayoutMetrics.reportTotals(layout, metrics));
        }
        boolean isUnbounded = plan instanceof ExperimentPlan experiment && hasUnboundedLatency(experiment, status);
        return new RunOutcome(
                status,
                timeUnit,
                metrics,
                plan.expectations().stream()
                        .map(claim -> claim.judge(metrics, timeUnit))
                        .map(verdict -> isUnbounded && verdict.expectation().limitsLatency()
                                ? new Expectation.Verdict(verdict.expectation(), verdict.actual(), false)
                                : verdict)
                        .toList(),
                details);
    }

    /** {@code until} asks for the latency of the steady state, and ends a saturated run while that is still growing. */
    static boolean hasUnboundedLatency(ExperimentPlan plan, RunStatus status) {
        return status == RunStatus.SATURATED && plan.controls().precision().isPresent();
    }

    /** Only of an experiment. */
    public OfExperiment experiment() {
        return (OfExperiment) details;
    }
}
