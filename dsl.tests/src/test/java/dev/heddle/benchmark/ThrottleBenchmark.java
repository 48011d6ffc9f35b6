package dev.heddle.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Prints the two tables that compare the throttles on the paper's torus. It takes about half an hour of one core.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp cli/target/heddle.jar:dsl.tests/target/test-classes THIS_CLASS}
 */
public final class ThrottleBenchmark {
    private static final String MODEL = """
            param offered = 0
            fabric Torus { topology = torus(16, 16)  routing = fault_tolerant  switches { channels = 8  buffer = 8 flits } }
            faults Cuts on Torus { %s }
            experiment E on Torus {
              traffic T { pattern = %s  load = offered  packet = 16 flits }
              faults = Cuts  throttle = %s  repeat = %d  warmup = 12000 cycles  measure = 18000 cycles
              sweep offered = %s
            }
            """;
    private static final String PAPER = "at 3000 cycles fail link 33 -- 34  at 9000 cycles fail link 133 -- 134";
    private static final String SWEEP = "[0.15, 0.2..0.4 step 0.02, 0.5, 0.7, 1]";
    private static final String RATE = "sources.accepted.mean";
    private static final int SEEDS = 5;

    private ThrottleBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.out.println(
                "pattern, peak, load, throttle: share of the peak (least..most), latency, network latency, fairness");
        compare("uniform", "[0.4, 0.7]");
        compare("bit_reversal", "[0.3, 0.5]");
        System.out.println(
                "pattern, faults, peak: least share of it, least source / mean, added latency at each load that the unthrottled fabric carries");
        for (String pattern : List.of("uniform", "bit_reversal", "transpose")) {
            for (int faults : List.of(2, 8, 32)) {
                tune(pattern, faults);
            }
        }
    }

    private static void compare(String pattern, String loads) throws IOException, InterruptedException {
        double peak = of(runs(PAPER, pattern, "none", 1, SWEEP), RATE).getMax();
        for (String throttle : List.of("none", "probabilistic", "fault_following", "self_tuning")) {
            List<JsonNode> all = runs(PAPER, pattern, throttle, SEEDS, loads);
            for (List<JsonNode> runs : List.of(all.subList(0, SEEDS), all.subList(SEEDS, all.size()))) {
                System.out.printf(
                        Locale.ROOT,
                        "%s, %.3f, %s, %s: %.2f..%.2f, %.0f, %.0f, %.2f%n",
                        pattern,
                        peak,
                        runs.get(0).at("/params/offered").asText(),
                        throttle,
                        of(runs, RATE).getMin() / peak,
                        of(runs, RATE).getMax() / peak,
                        of(runs, "latency.mean").getAverage(),
                        of(runs, "network_latency.mean").getAverage(),
                        of(runs, "fairness").getAverage());
            }
        }
    }

    private static void tune(String pattern, int faults) throws IOException, InterruptedException {
        String schedule = "random links { count = " + faults + "  start = 1000 cycles  stop = 3000 cycles }";
        List<JsonNode> free = runs(schedule, pattern, "none", 1, SWEEP);
        List<JsonNode> held = runs(schedule, pattern, "self_tuning", 1, SWEEP);
        double peak = of(free, RATE).getMax();
        double share = Double.MAX_VALUE;
        double fairness = Double.MAX_VALUE;
        StringJoiner costs = new StringJoiner(" ");
        for (int i = 0; i < held.size(); i++) {
            JsonNode run = held.get(i);
            share = Math.min(
                    share,
                    of(run, RATE) / Math.min(peak, run.at("/params/offered").asDouble()));
            fairness = Math.min(fairness, of(run, "sources.accepted.min") / of(run, RATE));
            if (free.get(i).get("status").asText().equals("ok")) {
                costs.add(String.format(
                        Locale.ROOT,
                        "%s:%+.1f%%",
                        run.at("/params/offered").asText(),
                        100 * (of(run, "latency.mean") / of(free.get(i), "latency.mean") - 1)));
            }
        }
        System.out.printf(Locale.ROOT, "%s, %d, %.3f: %.3f, %.2f, %s%n", pattern, faults, peak, share, fairness, costs);
    }

    private static double of(JsonNode run, String metric) {
        return run.get("metrics").get(metric).asDouble(Double.NaN);
    }

    private static DoubleSummaryStatistics of(List<JsonNode> runs, String metric) {
        return runs.stream().mapToDouble(run -> of(run, metric)).summaryStatistics();
    }

    private static List<JsonNode> runs(String faults, String pattern, String throttle, int seeds, String loads)
            throws IOException, InterruptedException {
        Path model = Files.writeString(
                Files.createTempFile("benchmark", ".fabric"), MODEL.formatted(faults, pattern, throttle, seeds, loads));
        model.toFile().deleteOnExit();
        return Json.read(Execution.of(List.of("./heddle", "run", "--format", "json", model.toString()))
                        .output())
                .get("runs")
                .valueStream()
                .toList();
    }
}
