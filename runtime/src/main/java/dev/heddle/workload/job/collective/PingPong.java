package dev.heddle.workload.job.collective;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.rule.Rule;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Work;
import java.util.List;

/** One message from the first rank to the last, and one back. */
final class PingPong extends Rounds {
    static final CatalogEntry<Work> ENTRY = CatalogEntry.of(
            "ping_pong(8 B)",
            "A message from the first rank to the last, and then one back. Its time is the whole round trip.",
            arguments -> (ranks, site) -> {
                if (ranks.count() == 1) {
                    throw site.reject(Rule.JOB_MISMATCH, "`ping_pong` needs two ranks, but the job has one", "");
                }
                long size = arguments.get(StepSizes.MESSAGE);
                return Step.moving("ping_pong", 2 * (double) size, 1, List.of(new PingPong(ranks, size)));
            },
            StepSizes.MESSAGE);

    private final long size;
    private final int last;

    private PingPong(Ranks ranks, long size) {
        super(ranks);
        this.size = size;
        last = ranks.count() - 1;
    }

    @Override
    int rounds(int rank, int stream) {
        return rank == 0 || rank == last ? 2 : 0;
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        if ((rank == 0) == (number == 0)) {
            round.send(ranks.transfer(rank, last - rank, size), 0);
        } else {
            round.receive(last - rank, 0);
        }
    }

    @Override
    public Effort effort(boolean withLongFlows) {
        return new Effort(2, ranks.hosts() > 1 ? 2 * (double) size : 0);
    }
}
