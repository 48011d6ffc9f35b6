package dev.heddle.run;

import dev.heddle.metric.Expectation;
import dev.heddle.metric.Readings;
import dev.heddle.value.Unit;
import java.util.List;

/**
 * What a simulation found; the same for the same configuration.
 *
 * @param deadlock the channels that wait on each other, each for the next; empty unless the status says so
 */
public record Outcome(
        Status status, Unit timeUnit, Readings metrics, List<Expectation.Verdict> verdicts, List<String> deadlock) {
    /** Saturation is a result, not a failure. */
    public boolean failed() {
        return status == Status.DEADLOCK || verdicts.stream().anyMatch(verdict -> !verdict.passed());
    }
}
