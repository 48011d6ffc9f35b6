package dev.heddle.workload.job.collective;

import dev.heddle.api.extension.CollectiveExtension;
import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.catalog.PayloadSizes;
import dev.heddle.rule.Rule;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Transfer;
import dev.heddle.workload.job.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A user's collective, whose rounds are checked before any run. */
final class ExtensionCollective extends Rounds {
    private static final long MAX_RANK_ROUNDS = 1 << 26;

    private final CollectiveExtension.Schedule schedule;
    private final int rounds;

    private ExtensionCollective(Ranks ranks, CollectiveExtension.Schedule schedule) {
        super(ranks);
        this.schedule = schedule;
        rounds = schedule.rounds();
        if (rounds < 0 || (long) rounds * ranks.count() > MAX_RANK_ROUNDS) {
            throw new IllegalArgumentException(
                    "it has %d rounds, but may have from 0 to %d".formatted(rounds, MAX_RANK_ROUNDS / ranks.count()));
        }
    }

    static CatalogEntry<Work> entry(CollectiveExtension extension) {
        return ExtensionLoader.entry(
                extension,
                extension.name() + "(1 MiB)",
                (given, numbers) -> (ranks, site) -> ExtensionLoader.call(
                        extension,
                        () -> fit(extension, ranks, given.get(StepSizes.BUFFER), numbers),
                        Rule.JOB_MISMATCH,
                        site),
                StepSizes.BUFFER);
    }

    private static Step fit(CollectiveExtension extension, Ranks ranks, long size, Map<String, Double> arguments) {
        Supplier<ExtensionCollective> fit =
                () -> new ExtensionCollective(ranks, extension.fit(ranks.count(), ranks.perHost(), size, arguments));
        ExtensionCollective collective = fit.get();
        if (collective.checkRounds() != fit.get().checkRounds()) {
            throw new ExtensionLoader.Unrepeatable("its messages change");
        }
        return Step.moving(extension.name(), (double) size, extension.busFactor(ranks.count()), List.of(collective));
    }

    /** Finds a partner for each send and receive, and returns a hash of all the messages. */
    private long checkRounds() {
        long hash = 0;
        for (int number = 0; number < rounds; number++) {
            Map<List<Integer>, Integer> unreceived = new LinkedHashMap<>();
            List<Transfer> sent = new ArrayList<>();
            for (int rank = 0; rank < ranks.count(); rank++) {
                int to = rank;
                describe(rank, 0, number, new Round() {
                    @Override
                    public void send(Transfer transfer, long tag) {
                        sent.add(transfer);
                        unreceived.merge(List.of(transfer.from(), transfer.to()), 1, Integer::sum);
                    }

                    @Override
                    public void receive(int from, long tag) {
                        unreceived.merge(List.of(from, to), -1, Integer::sum);
                    }
                });
            }
            requireMatched(unreceived, number);
            hash = 31 * hash + sent.hashCode();
        }
        return hash;
    }

    private static void requireMatched(Map<List<Integer>, Integer> unreceived, int number) {
        unreceived.forEach((pair, count) -> {
            if (count != 0) {
                throw new IllegalArgumentException("in round %d, a message from rank %d to rank %d is %s"
                        .formatted(number, pair.get(0), pair.get(1), count > 0 ? "not received" : "not sent"));
            }
        });
    }

    @Override
    int rounds(int rank, int stream) {
        return rounds;
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        schedule.describe(rank, number, new CollectiveExtension.Messages() {
            @Override
            public void send(int to, long size) {
                if (to < 0 || to >= ranks.count() || size < 0 || size > PayloadSizes.MAX_BYTES) {
                    throw new IllegalArgumentException(
                            "in round %d, rank %d sends a size of %d to rank %d, and there are %d ranks"
                                    .formatted(number, rank, size, to, ranks.count()));
                }
                round.send(ranks.transfer(rank, to, size), number);
            }

            @Override
            public void receive(int from) {
                round.receive(from, number);
            }
        });
    }
}
