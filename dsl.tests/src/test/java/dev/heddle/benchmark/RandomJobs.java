package dev.heddle.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Random jobs on random trees, each with messages of 1 MiB or more, run on both the packet and the flow engine. */
public final class RandomJobs {
    private static final String MODEL = """
            param kind = packet
            fabric Tree {
              standard = infiniband(%s)
              topology = leaf_spine(hosts = %d, ports = 8, oversubscription = %d)
              hosts { message_overhead = 1 us }
              routing = %s
            }
            experiment Both on Tree {
              engine = kind
              sweep kind = [packet, flow]
              seed = %d
            %s}
            """;

    private RandomJobs() {}

    /** One model, and for each of its jobs the flow engine's time over the packet engine's. */
    public record Case(String model, String routing, List<Double> ratios, boolean isContended) {
        /** Of its worst job. */
        public double error() {
            return ratios.stream()
                    .mapToDouble(ratio -> Math.abs(ratio - 1))
                    .max()
                    .orElseThrow();
        }
    }

    /** It is contended if some job takes a fifth longer than its endpoints' rates allow. */
    public static Case run(long seed) {
        Random random = new Random(seed);
        int hosts = 8 * (2 + random.nextInt(3));
        int jobs = 1 + random.nextInt(3);
        String routing = oneOf(random, "auto", "opensm(minhop)", "nearest_common_ancestor", "adaptive");
        String model = MODEL.formatted(
                oneOf(random, "EDR", "HDR", "NDR"),
                hosts,
                1 + 2 * random.nextInt(2),
                routing,
                seed,
                IntStream.range(0, jobs)
                        .mapToObj(job -> "  job J%d { hosts = %d  placement = random  work = %s }\n"
                                .formatted(job, hosts / jobs, work(random, hosts / jobs)))
                        .collect(Collectors.joining()));
        List<JsonNode> runs = InProcessRuns.of(1, model);
        List<String> names = IntStream.range(0, jobs).mapToObj(job -> "J" + job).toList();
        return new Case(
                model,
                routing,
                names.stream()
                        .map(job -> ratio(
                                InProcessRuns.metric(runs.get(1), job + ".time"),
                                InProcessRuns.metric(runs.get(0), job + ".time")))
                        .toList(),
                names.stream()
                        .anyMatch(job -> InProcessRuns.metric(runs.get(0), job + ".time")
                                > 1.2 * InProcessRuns.metric(runs.get(0), job + ".least_time")));
    }

    /** A permutation may leave every rank where it is, and then takes no time. */
    private static double ratio(double time, double other) {
        return time == other ? 1 : time / other;
    }

    private static String work(Random random, int ranks) {
        int message = 1 + random.nextInt(2);
        return oneOf(
                random,
                "exchange(%d MiB, pattern = random_permutation(seed = %d))".formatted(4 * message, random.nextInt(100)),
                "exchange(%d MiB, pattern = uniform)".formatted(4 * message),
                "allreduce(%d MiB)".formatted(message * ranks),
                "allreduce(%d MiB, algorithm = halving_doubling)".formatted(message * ranks),
                "allgather(%d MiB)".formatted(message * ranks),
                "alltoall(%d MiB)".formatted(message * ranks));
    }

    private static String oneOf(Random random, String... options) {
        return options[random.nextInt(options.length)];
    }

    /** So many contended cases, from a number on. */
    public static List<Case> contended(long first, int count) {
        return LongStream.iterate(first, seed -> seed + 1)
                .mapToObj(seed -> run(seed * 7919))
                .filter(Case::isContended)
                .limit(count)
                .toList();
    }
}
