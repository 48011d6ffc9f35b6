package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.LongFlow;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Transfer;
import java.util.Optional;

/**
 * Rings or chains, in which a rank passes pieces of one size to the same next rank, step after step. That takes ranks
 * squared messages, so an engine that can gets each long ring or chain as one {@link LongFlow}.
 */
abstract class PipelinedRounds extends Rounds {
    /** Through this many ranks, messages cost little. Beyond, the first and last step that a long flow blurs are under 2%. */
    static final int MOST_RANKS_IN_MESSAGES = 64;

    final int steps;

    PipelinedRounds(Ranks ranks, int steps) {
        super(ranks);
        this.steps = steps;
    }

    /** What a rank sends in each step; empty at the end of a chain. */
    abstract Optional<Transfer> hop(int rank, int stream);

    /** The ranks of each ring or chain if it leaves a host, and otherwise 0. */
    abstract int ranksAcrossHosts();

    private boolean isLong() {
        return ranksAcrossHosts() > MOST_RANKS_IN_MESSAGES;
    }

    @Override
    public Run begin(PhaseContext context) {
        return context.takesLongFlows() && isLong() ? new LongFlowRun(this, context) : super.begin(context);
    }

    @Override
    public Effort effort(boolean withLongFlows) {
        Effort inMessages = super.effort(withLongFlows);
        return withLongFlows && isLong()
                ? new Effort((double) ranks.count() * streams(), inMessages.size())
                : inMessages;
    }
}
