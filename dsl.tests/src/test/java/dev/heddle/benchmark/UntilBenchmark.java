package dev.heddle.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A curve of ten points with {@code until}, against one fixed window of the same worst precision; and the coverage of its intervals. */
public final class UntilBenchmark {
    private static final int SEEDS = 20;

    private UntilBenchmark() {}

    private static List<JsonNode> curve(String timing, int threads) {
        return InProcessRuns.of(threads, """
                param offered = 0.1
                fabric F { topology = mesh(8, 8)  switches { channels = 4 } }
                experiment E on F {
                  traffic T { load = offered  packet = 4 flits }
                  sweep offered = [0.037, 0.074, 0.111, 0.148, 0.185, 0.222, 0.259, 0.296, 0.333, 0.37]
                  %s
                }
                """.formatted(timing));
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String until = "measure = until(precision = 1%)";
        List<JsonNode> runs = curve(until + "  repeat = " + SEEDS, 2);
        double[] truth = curve("warmup = 20000 cycles  measure = 2000000 cycles  seed = 1000", 2).stream()
                .mapToDouble(run -> InProcessRuns.metric(run, "latency.mean"))
                .toArray();
        long covering = IntStream.range(0, runs.size())
                .filter(i -> Math.abs(InProcessRuns.metric(runs.get(i), "latency.mean") - truth[i / SEEDS])
                        <= InProcessRuns.metric(runs.get(i), "latency.ci95"))
                .count();
        List<JsonNode> worst = runs.subList(runs.size() - SEEDS, runs.size());
        long warmup = Math.round(worst.stream()
                .mapToDouble(run -> InProcessRuns.metric(run, "warmup"))
                .average()
                .orElseThrow());
        long window = Math.round(worst.stream()
                        .mapToDouble(run -> InProcessRuns.metric(run, "duration"))
                        .average()
                        .orElseThrow())
                - warmup;
        AtomicInteger seed = new AtomicInteger();
        Rounds times = Rounds.of(5, () -> new double[] {
            seconds("warmup = %d cycles  measure = %d cycles".formatted(warmup, window))
                    / seconds(until + "  seed = " + seed.incrementAndGet())
        });
        System.out.printf(
                "%d of %d intervals cover; %s times as soon as a window of %d cycles%n",
                covering, runs.size(), times.summary(0, "%.1f"), window);
    }

    private static double seconds(String timing) {
        long start = System.nanoTime();
        curve(timing, 1);
        return (System.nanoTime() - start) / 1e9;
    }
}
