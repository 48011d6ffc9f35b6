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

/**
 * Pairwise exchange. One stream goes round the other hosts, rank by rank, and one round the ranks of the own host. In
 * each round, every rank sends to another rank, so no two messages meet at a receiver.
 */
final class AllToAll extends Rounds {
    private static final Parameter<Boolean> SAME_RAIL = Parameter.of(
            "same_rail",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "Whether data first moves within its host to the rank on its destination's rail, as with NCCL's PXN.");

    static final CatalogEntry<Work> ENTRY = CatalogEntry.of(
            "alltoall(16 MiB, same_rail = false)",
            "Every rank sends an equal part of its buffer to each rank, to one after the other.",
            arguments -> (ranks, site) -> {
                long size = arguments.get(StepSizes.BUFFER);
                long part = part(size, ranks.count());
                Phase exchange =
                        arguments.get(SAME_RAIL) ? new SameRailAllToAll(ranks, part) : new AllToAll(ranks, part);
                return Step.moving("alltoall", (double) size, StepSizes.shareOfOthers(ranks), List.of(exchange));
            },
            StepSizes.BUFFER,
            SAME_RAIL);

    private static final int TO_OTHER_HOSTS = 0;

    private final long part;

    private AllToAll(Ranks ranks, long part) {
        super(ranks);
        this.part = part;
    }

    @Override
    int streams() {
        return 2;
    }

    @Override
    int rounds(int rank, int stream) {
        return stream == TO_OTHER_HOSTS ? ranks.count() - ranks.perHost() : ranks.perHost() - 1;
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        int hostsOn = stream == TO_OTHER_HOSTS ? 1 + number / ranks.perHost() : 0;
        int placesOn = stream == TO_OTHER_HOSTS ? number : 1 + number;
        round.sendWhenAwaited(ranks.transfer(rank, ranks.shifted(rank, hostsOn, rank + placesOn), part), 0);
        round.receive(ranks.shifted(rank, -hostsOn, rank - placesOn), 0);
    }
}
