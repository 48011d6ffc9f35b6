package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Transfer;
import java.util.ArrayList;
import java.util.List;

/**
 * An algorithm in rounds. Each rank runs a few streams of rounds side by side. A round ends when its messages have left
 * and those that it receives have arrived. A rank is asked for a round only when it gets there, so nothing is stored.
 */
abstract class Rounds implements Phase {
    private static final int RANKS_SAMPLED = 61;
    private static final int ROUNDS_SAMPLED = 31;

    final Ranks ranks;

    Rounds(Ranks ranks) {
        this.ranks = ranks;
    }

    int streams() {
        return 1;
    }

    abstract int rounds(int rank, int stream);

    abstract void describe(int rank, int stream, int number, Round round);

    /** The size of each of so many equal parts, rounded up. */
    static long part(long size, long parts) {
        return (size + parts - 1) / parts;
    }

    /** The steps in which doubling gets from 1 to a count or beyond. */
    static int doublings(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    }

    @Override
    public Run begin(PhaseContext context) {
        return new RoundsRun(this, context);
    }

    /** From all the ranks of a few hosts, and a few rounds of each. */
    @Override
    public Effort effort(boolean withLongFlows) {
        int hosts = Math.min(ranks.hosts(), RANKS_SAMPLED / ranks.perHost() + 2);
        Effort sum = Effort.NONE;
        for (int i = 0; i < hosts * ranks.perHost(); i++) {
            int rank = ranks.shifted(0, i / ranks.perHost() * (ranks.hosts() - 1) / Math.max(1, hosts - 1), i);
            for (int stream = 0; stream < streams(); stream++) {
                sum = sum.plus(effort(rank, stream));
            }
        }
        return sum.times((double) ranks.hosts() / hosts);
    }

    private Effort effort(int rank, int stream) {
        List<Transfer> sent = new ArrayList<>();
        Round recorder = new Round() {
            @Override
            public void send(Transfer transfer, long tag) {
                sent.add(transfer);
            }

            @Override
            public void receive(int from, long tag) {}
        };
        int rounds = rounds(rank, stream);
        int samples = Math.min(rounds, ROUNDS_SAMPLED);
        for (long i = 0; i < samples; i++) {
            describe(rank, stream, (int) (i * rounds / samples), recorder);
        }
        double size = sent.stream()
                .filter(transfer -> !ranks.isLocal(transfer))
                .mapToDouble(Transfer::size)
                .sum();
        return new Effort(sent.size(), size).times((double) rounds / Math.max(1, samples));
    }
}
