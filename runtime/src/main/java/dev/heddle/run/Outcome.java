package dev.heddle.run;

import dev.heddle.fault.FaultReport;
import dev.heddle.layout.Rack;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Readings;
import dev.heddle.plan.LayoutPlan;
import dev.heddle.plan.QueuePlan;
import dev.heddle.value.Unit;
import java.util.List;

/**
 * What a study found at one point; the same for the same configuration.
 *
 * @param timeUnit {@link Unit#NONE} for a queue or a layout
 * @param deadlock the channels that wait on each other, each for the next; empty unless the status says so
 * @param racks empty unless the study is a layout
 * @param approximate whether an analytic method made an approximation
 */
public record Outcome(
        Status status,
        Unit timeUnit,
        Readings metrics,
        List<Expectation.Verdict> verdicts,
        List<FaultReport> faults,
        List<String> deadlock,
        List<Rack> racks,
        boolean approximate) {
    static Outcome judged(
            Status status,
            Unit timeUnit,
            Readings metrics,
            List<Expectation> expectations,
            List<FaultReport> faults,
            List<String> deadlock) {
        return new Outcome(
                status, timeUnit, metrics, judge(expectations, metrics, timeUnit), faults, deadlock, List.of(), false);
    }

    static Outcome of(LayoutPlan layout) {
        Readings metrics = layout.metrics();
        return new Outcome(
                Status.OK,
                Unit.NONE,
                metrics,
                judge(layout.expectations(), metrics, Unit.NONE),
                List.of(),
                List.of(),
                layout.layout().racks(),
                false);
    }

    static Outcome of(QueuePlan queue) {
        Readings metrics = queue.study().run(queue.seed());
        return new Outcome(
                Status.OK,
                Unit.NONE,
                metrics,
                judge(queue.expectations(), metrics, Unit.NONE),
                List.of(),
                List.of(),
                List.of(),
                queue.study().isApproximate());
    }

    private static List<Expectation.Verdict> judge(List<Expectation> expectations, Readings metrics, Unit timeUnit) {
        return expectations.stream()
                .map(expectation -> expectation.judge(metrics, timeUnit))
                .toList();
    }

    /** Saturation is a result, not a failure. */
    public boolean failed() {
        return status == Status.DEADLOCK || verdicts.stream().anyMatch(verdict -> !verdict.passed());
    }
}
