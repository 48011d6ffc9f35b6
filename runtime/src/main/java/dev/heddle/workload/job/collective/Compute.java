package dev.heddle.workload.job.collective;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Work;

/** Each rank is busy for so many ticks. */
record Compute(long ticks) implements Phase {
    private static final Parameter<Long> TIME = Parameter.required("time", QuantityTypes.time(0), "How long it takes.");

    static final CatalogEntry<Work> ENTRY = CatalogEntry.of(
            "compute(2 ms)",
            "Each rank is busy for a time, and sends nothing.",
            arguments -> (ranks, site) -> Step.of("compute", new Compute(arguments.get(TIME))),
            TIME);

    @Override
    public Run begin(PhaseContext context) {
        return new Run() {
            @Override
            public void enter(int rank, long now) {
                context.at(now + ticks, end -> context.done(rank, end));
            }

            @Override
            public String awaitedBy(int rank) {
                return "its own computation";
            }
        };
    }

    @Override
    public Effort effort(boolean withLongFlows) {
        return new Effort(0, 0, (double) ticks);
    }
}
