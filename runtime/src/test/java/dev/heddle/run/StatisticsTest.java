package dev.heddle.run;

import static dev.heddle.Models.metric;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.Models;
import dev.heddle.metric.SampleMean;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    private static final String MESH = Models.generated(Models.call("mesh", 4, 4), "");
    private static final String PAIR = Models.generated(Models.call("mesh", 2), "");

    private static RunOutcome search(String fabric, String traffic) {
        return ConfigurationRunner.run(
                Models.plan(fabric, "'find': 'saturation', 'warmup': '2000 cycles', 'measure': '8000 cycles'", traffic),
                1,
                share -> {});
    }

    /** Student's t for 4 degrees of freedom is 2.7764. */
    @Test
    void anIntervalIsStudents() {
        SampleMean estimate = SampleMean.of(DoubleStream.of(1, 2, 3, 4, 5));
        assertEquals(3, estimate.mean());
        assertEquals(2.7764 * Math.sqrt(2.5 / 5), estimate.ci95(), 1e-4);
        assertEquals(Double.NaN, SampleMean.of(DoubleStream.of(1)).ci95());
    }

    /** The truth is the wait of a Geo/D/1 queue. Of 300 intervals, 285 should hold it, with a deviation of 3.8. */
    @Test
    void intervalsOverSeedsCoverTheTruthNineteenTimesInTwenty() {
        long covering = IntStream.range(0, 300)
                .mapToObj(trial -> SampleMean.of(IntStream.range(0, 4)
                        .mapToObj(repeat -> Models.run(
                                PAIR,
                                "'warmup': '200 cycles', 'measure': '3000 cycles', 'seed': " + (4 * trial + repeat),
                                "'load': 0.4, 'pattern': 'neighbor', 'packet': '5 flits'"))
                        .mapToDouble(run -> metric(run, "latency.mean") - metric(run, "network_latency.mean"))))
                .filter(wait -> Math.abs(wait.mean() - 0.4 * 4 / (2 * 0.6)) <= wait.ci95())
                .count();
        assertEquals(285, covering, 12);
    }

    @Test
    void theSearchFindsTheLoadThatFillsTheBusiestLink() {
        RunOutcome found = search(MESH, "'load': 0.5, 'packet': '4 flits', 'pattern': " + Models.call("hotspot", 5));
        assertEquals(1.0 / 16, metric(found, "saturation"), 0.004);
        assertEquals(1.01, metric(found, "saturation.above") / metric(found, "saturation"), 0.011);
        assertEquals(RunStatus.OK, found.status());
    }

    /** Under transpose, the busiest link of a k x k mesh serves k - 1 sources, while the others go on at overload. */
    @Test
    void theHighestSustainedLoadIsNotTheRateAtOverload() {
        String mesh = Models.generated(Models.call("mesh", 8, 8), "");
        String traffic = "'load': 1, 'packet': '4 flits', 'pattern': 'transpose'";
        assertEquals(1.0 / 7, metric(search(mesh, traffic), "saturation"), 0.012);
        assertTrue(metric(Models.run(mesh, "'measure': '2000 cycles'", traffic), "accepted") > 0.25);
    }

    @Test
    void sourcesThatCannotSaturateTheFabricGiveNoUpperBound() {
        RunOutcome found =
                search(PAIR, "'load': 0.1, 'pattern': 'neighbor', 'arrivals': 'periodic', 'packet': '8 flits'");
        assertEquals(1, metric(found, "saturation"), 1e-9);
        assertTrue(found.metrics().value("saturation.above").isEmpty());
    }

    @Test
    void aShortWarmUpIsWarnedOfAndALongOneIsNot() {
        IntStream.range(0, 20).forEach(seed -> {
            Function<Integer, List<String>> warnings = warmup -> Models.run(
                            MESH,
                            "'warmup': '%d cycles', 'measure': '3000 cycles', 'seed': %d".formatted(warmup, seed),
                            "'load': 0.3, 'packet': '4 flits'")
                    .experiment()
                    .warnings();
            assertTrue(warnings.apply(10).get(0).contains("warm-up was too short"));
            assertEquals(List.of(), warnings.apply(1000));
        });
    }

    /** A flit that visits h switches crosses h + 1 links. */
    @Test
    void theLinksCarryWhatTheHostsReceive() {
        RunOutcome outcome = Models.run(MESH, "'measure': '20000 cycles'", "'load': 0.3, 'packet': '4 flits'");
        double carried = outcome.experiment()
                .links()
                .toJson()
                .valueStream()
                .mapToDouble(JsonNode::asDouble)
                .sum();
        assertEquals(16 * metric(outcome, "accepted") * (metric(outcome, "hops.mean") + 1), carried, 0.05);
        assertEquals(carried / (48 + 32), metric(outcome, "utilisation.mean"), 1e-4);
        assertEquals(
                0.3, metric(outcome, "utilisation.max"), 0.02, "a link across the middle carries k / 4 times the load");
    }
}
