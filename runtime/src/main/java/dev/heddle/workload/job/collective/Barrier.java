package dev.heddle.workload.job.collective;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Work;

/** The dissemination barrier (Hensgen, Finkel and Manber, 1988): in round i, each rank signals the one 2^i further on. */
final class Barrier extends Rounds {
    static final CatalogEntry<Work> ENTRY = CatalogEntry.of(
            "barrier",
            "No rank goes on before all have got here. It takes the logarithm of their number in rounds of empty messages.",
            arguments -> (ranks, site) -> Step.of("barrier", new Barrier(ranks)));

    private Barrier(Ranks ranks) {
        super(ranks);
    }

    @Override
    int rounds(int rank, int stream) {
        return doublings(ranks.count());
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        round.send(ranks.transfer(rank, (rank + (1 << number)) % ranks.count(), 0), number);
        round.receive(Math.floorMod(rank - (1 << number), ranks.count()), number);
    }
}
