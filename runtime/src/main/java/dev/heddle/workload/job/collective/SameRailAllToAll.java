package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Ranks;

/**
 * An all-to-all that never crosses rails. In one round, each rank collects what its host has for the rank in its own
 * place on one other host. In the next it sends that as one message, while it collects for the following host. The last
 * host for which it collects is its own.
 */
final class SameRailAllToAll extends Rounds {
    private final long part;

    SameRailAllToAll(Ranks ranks, long part) {
        super(ranks);
        this.part = part;
    }

    @Override
    int rounds(int rank, int stream) {
        return ranks.hosts();
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        if (number > 0) {
            round.sendWhenAwaited(
                    ranks.transfer(rank, ranks.shifted(rank, number, rank), part * ranks.perHost()), number);
            round.receive(ranks.shifted(rank, -number, rank), number);
        }
        for (int placesOn = 1; placesOn < ranks.perHost(); placesOn++) {
            round.sendWhenAwaited(ranks.transfer(rank, ranks.shifted(rank, 0, rank + placesOn), part), number);
            round.receive(ranks.shifted(rank, 0, rank - placesOn), number);
        }
    }
}
