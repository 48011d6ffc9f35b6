package dev.heddle.workload.job;

import java.util.List;
import java.util.Optional;

/**
 * A job ready to run. An iteration begins for all ranks at once, when the last has ended the one before.
 *
 * @param start in ticks, as is {@code retryAfter}
 * @param packetSize the largest payload of the packets into which its messages are cut
 */
public record Job(
        String name, Ranks ranks, List<Step> steps, int iterations, long start, long retryAfter, int packetSize) {
    /** Present for a job of one collective. */
    public Optional<Step.Buffer> buffer() {
        return steps.size() == 1 ? steps.get(0).buffer() : Optional.empty();
    }

    /** Of all its iterations. */
    public Phase.Effort effort(boolean withLongFlows) {
        return steps.stream()
                .flatMap(step -> step.phases().stream())
                .map(phase -> phase.effort(withLongFlows))
                .reduce(new Phase.Effort(ranks.count(), 0), Phase.Effort::plus)
                .times(iterations);
    }
}
