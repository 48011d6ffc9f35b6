package dev.heddle.engine.packet;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.Subnets;
import dev.heddle.run.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Compares the engine with that of format 1, on 200 random models. {@code released-engine.csv} has, for each, that engine's
 * means over five seeds with their standard errors. {@link #main} writes the configurations from which they were measured.
 */
class ReleasedEngineTest {
    private static final int MODELS = 200;
    private static final int SEEDS = 5;
    private static final double STUDENTS_T = 2.306;
    private static final List<String> METRICS = List.of("latency.mean", "accepted");

    /** The first argument is the folder to write into. */
    public static void main(String[] arguments) throws IOException {
        for (int model = 0; model < MODELS; model++) {
            for (int seed = 1; seed <= SEEDS; seed++) {
                Files.writeString(
                        Path.of(arguments[0], "%03d-%d.json".formatted(model, seed)),
                        Models.json(fabric(model), properties(seed), traffics(model)));
            }
        }
    }

    private static boolean hasLevels(int model) {
        return model % 3 == 0;
    }

    private static String fabric(int model) {
        RandomFabrics draw = new RandomFabrics(model);
        String hardware = Subnets.standard("'lanes': 15, 'mtu': '1 KiB'")
                + ", 'routing': '%s', 'hosts': {'speed': '%s'}, 'switches': {'buffer': '%s packets'}, 'links': {'length': '%s m'}"
                        .formatted(
                                draw.oneOf("auto", "up_down"),
                                draw.oneOf("EDR", "EDR", "QDR", "HDR"),
                                draw.oneOf("2", "4", "16"),
                                draw.oneOf("2", "30"));
        String topology = draw.oneOf(
                Models.call("mesh", draw.between(2, 4), draw.between(2, 3)),
                Models.call("torus", draw.between(3, 4), 3),
                Models.call("fat_tree", draw.between(2, 4), 2),
                Models.call("dragonfly", 2, 2, 1));
        String thresholds = Subnets.thresholds(
                draw.oneOf("none", "static(1 packet)"), draw.oneOf("none", "dynamic(2 packets, 1 us)"));
        String plain = Models.generated(topology, hardware);
        return hasLevels(model)
                ? Subnets.withQos(plain, List.of("", ""), 1, Subnets.tables("0:8", "1:40,2:64", 1) + ", " + thresholds)
                : plain;
    }

    private static String properties(int seed) {
        return "'warmup': '5 us', 'measure': '25 us', 'seed': " + seed;
    }

    private static String[] traffics(int model) {
        RandomFabrics draw = new RandomFabrics(~model);
        return IntStream.range(0, draw.between(1, 2))
                .mapToObj(level -> "'load': %s, 'pattern': '%s', 'packet': %s, 'arrivals': %s%s%s"
                        .formatted(
                                draw.oneOf("0.05", "0.15", "0.3", "0.45"),
                                draw.oneOf("uniform", "uniform", "tornado"),
                                draw.oneOf("'1 KiB'", "['256 B', '1 KiB']"),
                                draw.oneOf("'poisson'", Models.call("ge", 4)),
                                draw.oneOf("", "", ", 'source_queue': '4 packets'"),
                                hasLevels(model) ? ", 'level': 'S" + level + "'" : ""))
                .toArray(String[]::new);
    }

    /** By Student's test for two samples of five, at 95%. */
    @ParameterizedTest
    @CsvFileSource(resources = "/released-engine.csv", numLinesToSkip = 1)
    void theMeansAgree(ArgumentsAccessor row) {
        int model = row.getInteger(0);
        List<RunOutcome> runs = IntStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> Models.run(fabric(model), properties(seed), traffics(model)))
                .toList();
        for (int i = 0; i < METRICS.size(); i++) {
            String metric = METRICS.get(i);
            double mean = runs.stream()
                    .mapToDouble(run -> Models.metric(run, metric))
                    .average()
                    .orElseThrow();
            assertEquals(row.getDouble(1 + 2 * i), mean, STUDENTS_T * Math.sqrt(2) * row.getDouble(2 + 2 * i), metric);
        }
    }
}
