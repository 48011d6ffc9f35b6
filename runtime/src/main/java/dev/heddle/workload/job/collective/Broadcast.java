package dev.heddle.workload.job.collective;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Transfer;
import dev.heddle.workload.job.Work;
import java.util.List;
import java.util.Optional;

/** A chain from rank 0 through all ranks in their order, for each rail. A rank passes a chunk on while the next arrives. */
final class Broadcast extends PipelinedRounds {
    static final CatalogEntry<Work> ENTRY = CatalogEntry.of(
            "broadcast(1 MiB)",
            "The first rank's buffer goes to all, in chunks along one chain of the ranks for each rail.",
            arguments -> (ranks, site) -> {
                long size = arguments.get(StepSizes.BUFFER);
                return Step.moving(
                        "broadcast", (double) size, 1, List.of(new Broadcast(ranks, part(size, ranks.rails()))));
            },
            StepSizes.BUFFER);

    private final long chunk;

    private Broadcast(Ranks ranks, long sizePerRail) {
        super(ranks, StepSizes.chunks(sizePerRail, ranks));
        chunk = part(sizePerRail, steps);
    }

    @Override
    int streams() {
        return ranks.rails();
    }

    @Override
    int rounds(int rank, int stream) {
        return steps + 1;
    }

    @Override
    int ranksAcrossHosts() {
        return ranks.hosts() > 1 ? ranks.count() : 0;
    }

    @Override
    Optional<Transfer> hop(int rank, int rail) {
        return rank + 1 < ranks.count()
                ? Optional.of(ranks.transferOnRail(rank, rank + 1, rail, chunk))
                : Optional.empty();
    }

    @Override
    void describe(int rank, int rail, int number, Round round) {
        if (number > 0) {
            hop(rank, rail).ifPresent(hop -> round.send(hop, (number - 1L) * streams() + rail));
        }
        if (rank > 0 && number < steps) {
            round.receive(rank - 1, (long) number * streams() + rail);
        }
    }
}
