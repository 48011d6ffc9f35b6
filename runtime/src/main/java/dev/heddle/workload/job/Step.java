package dev.heddle.workload.job;

import java.util.List;
import java.util.Optional;

/**
 * One entry of a job's {@code work}, fitted to its ranks. Each rank goes through the phases at its own pace.
 *
 * @param buffer present if the step has bandwidths
 */
public record Step(String name, List<Phase> phases, Optional<Buffer> buffer) {
    /**
     * What the bandwidths of nccl-tests count: the size over the time is the algorithm's bandwidth, and that times
     * the factor is the bus bandwidth.
     */
    public record Buffer(double size, double busFactor) {}

    public static Step of(String name, Phase phase) {
        return new Step(name, List.of(phase), Optional.empty());
    }

    public static Step moving(String name, double size, double busFactor, List<Phase> phases) {
        return new Step(name, phases, Optional.of(new Buffer(size, busFactor)));
    }
}
