package dev.heddle.workload.job.collective;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Work;
import java.util.List;

/** The steps between a job's first rank and its last, as the benchmarks of latency and bandwidth do them. */
abstract class PointToPoint extends Rounds {
    private static final Parameter<Integer> MESSAGES =
            Parameter.of("messages", QuantityTypes.count(1, 10_000), Quantity.of(64), "How many are sent at once.");
    private static final Parameter<Boolean> BOTH_WAYS = Parameter.of(
            "both_ways",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "Whether the last rank sends as many at the same time, in place of its answer. The bandwidth is then the sum of both ways.");

    static final CatalogEntry<Work> PING_PONG = CatalogEntry.of(
            "ping_pong(8 B)",
            "A message from the first rank to the last, and then one back. Its time is the whole round trip.",
            arguments ->
                    (ranks, site) -> new PingPong(ranks, arguments.get(StepSizes.MESSAGE)).asStep("ping_pong", site),
            StepSizes.MESSAGE);
    static final CatalogEntry<Work> STREAM = CatalogEntry.of(
            "stream(64 KiB, messages = 64)",
            "Messages from the first rank to the last, which answers with an empty one when all have arrived.",
            arguments -> (ranks, site) -> new Window(
                            ranks, arguments.get(StepSizes.MESSAGE), arguments.get(MESSAGES), arguments.get(BOTH_WAYS))
                    .asStep("stream", site),
            StepSizes.MESSAGE,
            MESSAGES,
            BOTH_WAYS);

    final long size;
    final int last;

    /** Those that carry data, in both directions together. */
    private final int messages;

    private PointToPoint(Ranks ranks, long size, int messages) {
        super(ranks);
        this.size = size;
        this.messages = messages;
        last = ranks.count() - 1;
    }

    Step asStep(String name, ProblemSite site) {
        if (last == 0) {
            throw site.reject(Rule.JOB_MISMATCH, "`" + name + "` needs two ranks, but the job has one", "");
        }
        return Step.moving(name, messages * (double) size, 1, List.of(this));
    }

    @Override
    int rounds(int rank, int stream) {
        return rank == 0 || rank == last ? 2 : 0;
    }

    @Override
    public Effort effort(boolean withLongFlows) {
        return new Effort(1, ranks.hosts() > 1 ? (double) size : 0).times(messages);
    }

    /** The rank's side of so many messages between the two. */
    void pass(int rank, boolean isSender, int count, long each, Round round) {
        for (int i = 0; i < count; i++) {
            if (isSender) {
                round.send(ranks.transfer(rank, last - rank, each), 0);
            } else {
                round.receive(last - rank, 0);
            }
        }
    }

    private static final class PingPong extends PointToPoint {
        PingPong(Ranks ranks, long size) {
            super(ranks, size, 2);
        }

        @Override
        void describe(int rank, int stream, int number, Round round) {
            pass(rank, (rank == 0) == (number == 0), 1, size, round);
        }
    }

    private static final class Window extends PointToPoint {
        private final int count;
        private final boolean bothWays;

        Window(Ranks ranks, long size, int count, boolean bothWays) {
            super(ranks, size, bothWays ? 2 * count : count);
            this.count = count;
            this.bothWays = bothWays;
        }

        @Override
        void describe(int rank, int stream, int number, Round round) {
            if (number == 0) {
                pass(rank, rank == 0, count, size, round);
                pass(rank, rank != 0, bothWays ? count : 0, size, round);
            } else if (!bothWays) {
                pass(rank, rank != 0, 1, 0, round);
            }
        }
    }
}
