package dev.heddle.benchmark.borrowing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.benchmark.InProcessRuns;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Two phases of traffic that take turns on the high-priority lane of {@code paper_fabric.fabric}. */
record BurstRegime(Phase first, Phase second, int phaseMicros) {
    /** Each phase is a traffic, and a host's work grows with its traffics, so a long sample pools several runs. */
    private static final int PHASES_PER_RUN = 20;

    private static final int MOST_RUNS_PER_SAMPLE = 100;

    private static final Path FABRIC = Path.of(
                    System.getProperty("heddle.root", ""), "examples/borrowing/paper_fabric.fabric")
            .toAbsolutePath();
    private static final String MODEL = """
            import "%s"
            experiment Phases on Pair {
            %s
              traffic Filler { level = Bulk  from = sender  pattern = hotspot(receiver)  load = 50%%  arrivals = periodic }
              sweep policy = [%s]
              repeat = %d  warmup = 0 us  measure = %d us
            }
            """;
    private static final String TRAFFIC = """
            traffic Phase%d {
              level = Urgent  from = sender  pattern = hotspot(receiver)  source_queue = 1 packet
              load = %d%%  arrivals = ge(scv = %d)  start = %d us  stop = %d us
            }
            """;

    /** Poisson batches of geometric size. */
    record Phase(int loadPercent, int meanBatch) {
        @Override
        public String toString() {
            return loadPercent + "%, " + meanBatch;
        }
    }

    /** One outcome for each sample. A sample has the same arrivals under every threshold. */
    List<Outcome> simulate(String threshold, int samples, int sampleMicros) {
        int runMicros = PHASES_PER_RUN * phaseMicros;
        int pooled = Math.max(1, Math.min(MOST_RUNS_PER_SAMPLE, sampleMicros / runMicros));
        String traffics =
                IntStream.range(0, PHASES_PER_RUN).mapToObj(this::traffic).collect(Collectors.joining());
        List<JsonNode> runs = InProcessRuns.of(
                1,
                MODEL.formatted(
                        FABRIC.toString().replace('\\', '/'), traffics, threshold, samples * pooled, runMicros));
        return IntStream.range(0, samples)
                .mapToObj(sample -> runs.subList(sample * pooled, (sample + 1) * pooled))
                .map(pool -> new Outcome(
                        sum(pool, "level.Urgent.packets.dropped.blocked") / sum(pool, "level.Urgent.packets.created"),
                        sum(pool, "borrows") / pooled / runMicros * 1000,
                        sum(pool, "lanes_borrowed.mean") / pooled))
                .toList();
    }

    private String traffic(int index) {
        Phase phase = index % 2 == 0 ? first : second;
        return TRAFFIC.formatted(
                index, phase.loadPercent(), 2 * phase.meanBatch() - 1, index * phaseMicros, (index + 1) * phaseMicros);
    }

    private static double sum(List<JsonNode> runs, String metric) {
        return runs.stream()
                .mapToDouble(run -> InProcessRuns.metric(run, metric))
                .sum();
    }
}
