package dev.heddle.workload.job.collective;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.value.Value;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Work;
import java.util.List;

/** The collectives that reduce or gather a buffer. Reducing takes no time. */
final class Reductions {
    private static final Parameter<Algorithm> ALGORITHM = Parameter.of(
            "algorithm",
            ValueTypes.choice(Algorithm.class),
            Value.Term.of("ring"),
            "`ring` runs one ring through all ranks for each rail, and `tree` two binary trees. `hierarchical` scatters within each host, runs a ring across the hosts for each of a host's ranks, and gathers again.");

    static final CatalogEntry<Work> ALL_REDUCE = CatalogEntry.of(
            "allreduce(256 MiB, algorithm = ring)",
            "Every rank gets the sum of all ranks' buffers.",
            arguments -> (ranks, site) -> {
                long size = arguments.get(StepSizes.BUFFER);
                return Step.moving(
                        "allreduce",
                        (double) size,
                        2 * StepSizes.shareOfOthers(ranks),
                        allReduce(arguments.get(ALGORITHM), ranks, size));
            },
            StepSizes.BUFFER,
            ALGORITHM);
    static final CatalogEntry<Work> ALL_GATHER = oneLap("allgather", "Every rank gets each rank's part of the buffer");
    static final CatalogEntry<Work> REDUCE_SCATTER =
            oneLap("reduce_scatter", "Each rank gets its part of the sum of all ranks' buffers");

    private enum Algorithm {
        RING,
        TREE,
        HALVING_DOUBLING,
        HIERARCHICAL
    }

    private Reductions() {}

    private static List<Phase> allReduce(Algorithm algorithm, Ranks ranks, long size) {
        return switch (algorithm) {
            case RING -> List.of(Ring.ofAllRanks(ranks, size, 2));
            case TREE -> List.of(new DoubleTree(ranks, size));
            case HALVING_DOUBLING -> List.of(new HalvingDoubling(ranks, size));
            case HIERARCHICAL ->
                List.of(
                        Ring.withinHosts(ranks, size),
                        Ring.acrossHosts(ranks, Rounds.part(size, ranks.perHost()), 2),
                        Ring.withinHosts(ranks, size));
        };
    }

    private static CatalogEntry<Work> oneLap(String name, String outcome) {
        return CatalogEntry.of(
                name + "(256 MiB)",
                outcome + ", by one ring through all ranks for each rail.",
                arguments -> (ranks, site) -> {
                    long size = arguments.get(StepSizes.BUFFER);
                    return Step.moving(
                            name,
                            (double) size,
                            StepSizes.shareOfOthers(ranks),
                            List.of(Ring.ofAllRanks(ranks, size, 1)));
                },
                StepSizes.BUFFER);
    }
}
