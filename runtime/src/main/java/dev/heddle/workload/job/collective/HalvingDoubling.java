package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Ranks;

/**
 * All-reduce by recursive halving and then doubling (Thakur, Rabenseifner and Gropp, 2005). The largest messages go to
 * the nearest ranks. Each rank beyond the largest power of two first hands its buffer to a rank within, and gets the
 * result from it at the end.
 */
final class HalvingDoubling extends Rounds {
    private final long size;
    private final int within;
    private final int levels;

    HalvingDoubling(Ranks ranks, long size) {
        super(ranks);
        this.size = size;
        within = Integer.highestOneBit(ranks.count());
        levels = doublings(within);
    }

    @Override
    int rounds(int rank, int stream) {
        return 2 * levels + 2;
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        boolean isBeyond = rank >= within;
        if (number == 0 || number > 2 * levels) {
            int partner = rank ^ within;
            if (partner < ranks.count() && isBeyond == (number == 0)) {
                round.sendWhenAwaited(ranks.transfer(rank, partner, size), number);
            } else if (partner < ranks.count()) {
                round.receive(partner, number);
            }
        } else if (!isBeyond) {
            int distance = 1 << Math.min(number - 1, 2 * levels - number);
            round.sendWhenAwaited(ranks.transfer(rank, rank ^ distance, part(size, 2L * distance)), number);
            round.receive(rank ^ distance, number);
        }
    }
}
