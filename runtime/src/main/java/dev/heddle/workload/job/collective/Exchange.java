package dev.heddle.workload.job.collective;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.value.Value;
import dev.heddle.workload.job.Cluster;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Work;
import dev.heddle.workload.traffic.DestinationDistribution;
import dev.heddle.workload.traffic.PatternCatalog;
import dev.heddle.workload.traffic.TrafficPattern;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Every rank sends one message. A pattern that draws its destinations draws anew in each iteration. */
record Exchange(Ranks ranks, long size, DestinationDistribution destinations) implements Phase {
    private static final Parameter<TrafficPattern> PATTERN = Parameter.of(
            "pattern",
            PatternCatalog.ALL,
            Value.Term.of("neighbor"),
            "Where each rank sends. It counts ranks in place of hosts, and knows the fabric's names and shape only if the job has one rank on every endpoint, in their order.");

    static final CatalogEntry<Work> ENTRY = CatalogEntry.of(
            "exchange(1 MiB, pattern = neighbor)",
            "Every rank sends one message to where a traffic pattern says, and waits for those that are sent to it.",
            arguments -> (ranks, site) -> {
                long size = arguments.get(StepSizes.MESSAGE);
                Phase exchange = new Exchange(ranks, size, fit(arguments.get(PATTERN), ranks, PATTERN.in(site)));
                return Step.moving("exchange", (double) size, 1, List.of(exchange));
            },
            StepSizes.MESSAGE,
            PATTERN);

    private static DestinationDistribution fit(TrafficPattern pattern, Ranks ranks, ProblemSite site) {
        Cluster cluster = ranks.cluster();
        if (ranks.count() == cluster.network().endpoints()
                && IntStream.range(0, ranks.count()).allMatch(rank -> ranks.endpoint(rank) == rank)) {
            return pattern.fit(cluster.topology(), cluster.network(), site);
        }
        Topology row = new RowOfRanks(ranks.count());
        return pattern.fit(row, row.build(site), site);
    }

    /** The ranks as the hosts of one switch. */
    private record RowOfRanks(int count) implements Topology {
        @Override
        public Network build(ProblemSite site) {
            Network.Builder builder = new Network.Builder(1, count, only -> count);
            IntStream.range(0, count).forEach(rank -> builder.attach(rank, 0, rank));
            return builder.build();
        }

        @Override
        public double switchPorts() {
            return count;
        }
    }

    @Override
    public Run begin(PhaseContext context) {
        int[] targets = new int[ranks.count()];
        Arrays.setAll(targets, rank -> destinations.picker().pick(rank, context.random()));
        Map<Integer, List<Integer>> senders =
                IntStream.range(0, targets.length).boxed().collect(Collectors.groupingBy(rank -> targets[rank]));
        Rounds drawn = new Rounds(ranks) {
            @Override
            int rounds(int rank, int stream) {
                return 1;
            }

            @Override
            void describe(int rank, int stream, int number, Round round) {
                round.send(ranks.transfer(rank, targets[rank], size), 0);
                senders.getOrDefault(rank, List.of()).forEach(from -> round.receive(from, 0));
            }
        };
        return drawn.begin(context);
    }

    @Override
    public Effort effort(boolean withLongFlows) {
        return new Effort(1, ranks.hosts() > 1 ? (double) size : 0).times(ranks.count());
    }
}
