package dev.heddle.benchmark;

import dev.heddle.value.Value;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The flow engine's speed and memory on large clusters, a large GOAL file, and the flow engine against the packet engine.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes:cli/target/heddle.jar THIS_CLASS
 * [speed] [goal] [agreement]}
 */
public final class JobBenchmark {
    private static final String CLUSTER = """
            fabric Pod {
              standard = infiniband(NDR)
              topology = leaf_spine(hosts = %d, ports = 64, rails = %d, oversubscription = %d)
              hosts { local_rate = 450 GBps  local_latency = 1 us  message_overhead = 2 us }
              routing = %s
            }
            experiment Step on Pod {
              engine = %s
              job J { hosts = %1$d  placement = %s  work = %s }
            }
            """;
    private static final int GOAL_RANKS = 1000;

    private JobBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> parts = arguments.length == 0 ? List.of("speed", "goal", "agreement") : List.of(arguments);
        if (parts.contains("speed")) {
            for (String work : List.of(
                    "allreduce(1 GiB)", "allreduce(1 GiB, hierarchical)", "allreduce(1 GiB, halving_doubling)")) {
                time(2048, 8, 1, "adaptive", "flow", "packed", work);
            }
            time(2048, 8, 1, "auto", "flow", "packed", "allreduce(1 GiB)");
            for (String routing : List.of("auto", "adaptive")) {
                time(128, 8, 1, routing, "flow", "packed", "alltoall(1 GiB)");
                time(1024, 1, 3, routing, "flow", "random", "alltoall(1 GiB)");
            }
        }
        if (parts.contains("goal")) {
            Path schedule = writeSchedule();
            for (String engine : List.of("flow", "packet")) {
                time(GOAL_RANKS, 1, 1, "auto", engine, "packed", "goal(" + new Value.Text(schedule.toString()) + ")");
            }
            Files.delete(schedule);
        }
        if (parts.contains("agreement")) {
            compare(RandomJobs.contended(1000, 200));
        }
    }

    private static void time(Object... settings) throws IOException, InterruptedException {
        Execution run = Execution.ofModel(CLUSTER.formatted(settings), 1);
        System.out.printf(
                Locale.ROOT,
                "%s: %.1f s, of which the run %.1f s; %,.0f MB%n",
                List.of(settings),
                run.seconds(),
                run.result("seconds"),
                run.megabytes());
    }

    /** A million operations. Each rank exchanges with another in each of 500 steps, which both wait for the step before. */
    private static Path writeSchedule() throws IOException {
        Path file = Files.createTempFile("benchmark", ".goal");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("num_ranks " + GOAL_RANKS + "\n");
            for (int rank = 0; rank < GOAL_RANKS; rank++) {
                out.write("rank " + rank + " {\n");
                for (int step = 1; step <= 500; step++) {
                    out.write("s%d: send 4096b to %d tag %1$d\n".formatted(step, (rank + step) % GOAL_RANKS));
                    out.write("r%d: recv 4096b from %d tag %1$d\n"
                            .formatted(step, Math.floorMod(rank - step, GOAL_RANKS)));
                    out.write(step == 1 ? "" : "s%d requires r%d\nr%1$d requires r%2$d\n".formatted(step, step - 1));
                }
                out.write("}\n");
            }
        }
        return file;
    }

    private static void compare(List<RandomJobs.Case> cases) {
        Map<String, List<RandomJobs.Case>> groups = cases.stream()
                .collect(Collectors.groupingBy(RandomJobs.Case::routing, TreeMap::new, Collectors.toList()));
        groups.put("(all)", cases);
        System.out.println("| Routing | Cases | Within 5% | Within 15% | Flow over packet time |");
        groups.forEach((routing, group) -> {
            DoubleSummaryStatistics ratios = group.stream()
                    .flatMap(one -> one.ratios().stream())
                    .mapToDouble(ratio -> ratio)
                    .summaryStatistics();
            System.out.printf(
                    Locale.ROOT,
                    "| `%s` | %d | %d | %d | %.2f to %.2f |%n",
                    routing,
                    group.size(),
                    group.stream().filter(one -> one.error() <= 0.05).count(),
                    group.stream().filter(one -> one.error() <= 0.15).count(),
                    ratios.getMin(),
                    ratios.getMax());
        });
    }
}
