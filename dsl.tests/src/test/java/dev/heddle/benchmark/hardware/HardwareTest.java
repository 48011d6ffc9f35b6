package dev.heddle.benchmark.hardware;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Heddle against the published measurements. No size or series is judged that the hosts were fitted on. */
class HardwareTest {
    private Map<String, PublishedSeries> all = Map.of();

    @BeforeEach
    void read() throws IOException {
        all = PublishedSeries.read(Checkout.shared("data/hardware/measurements.csv"));
    }

    private Comparison compare(String name) {
        Comparison comparison = HardwareBenchmark.compare(all, requireNonNull(all.get(name)));
        assertTrue(
                comparison.fit().costs().values().size() <= 4
                        && comparison.fit().fittedOn().size() <= 4,
                name);
        return comparison;
    }

    @Test
    void pointToPointSeriesAreWithinTenPercentInTheMedian() {
        for (String name : List.of(
                "csd3-latency",
                "csd3-bw",
                "azure-hc-send-lat",
                "azure-hc-send-bw",
                "azure-nd-read-bw",
                "azure-nd-write-bw",
                "azure-hb-latency",
                "azure-hb-bw")) {
            assertEquals(0, compare(name).medianError(), 10, name);
        }
    }

    /** The manual reports this miss, so a change of it must reach the manual. */
    @Test
    void theStreamInBothDirectionsMissesByTwelvePercent() {
        assertEquals(11.9, compare("csd3-bibw").medianError(), 0.1);
    }

    @Test
    void largerRunsOfNcclArePredictedWithinTenPercentFrom256MiB() {
        for (String name : List.of(
                "dgx-a100-allreduce-4",
                "h100-10x4-allreduce",
                "h100-10x4-allgather",
                "h100-10x4-reducescatter",
                "h100-10x4-alltoall")) {
            Comparison comparison = compare(name);
            assertNotEquals(comparison.series().measurement(), comparison.fit().measurement());
            assertEquals(0, comparison.worst(Comparison.LARGE).orElseThrow().error(), 10, name);
        }
    }

    /** Nothing is fitted, and the real placement is not known, so the model is only held to within a third above. */
    @Test
    void anAllToAllOnScatteredHostsFallsWithTheirNumber() {
        double before = Double.POSITIVE_INFINITY;
        for (int hosts : BlockingTree.HOSTS) {
            PublishedSeries series = BlockingTree.series(all, hosts);
            double rate = BlockingTree.simulated(series, "random").getAverage();
            assertTrue(rate < before, hosts + " hosts");
            assertEquals(7.0 / 6, rate / BlockingTree.measured(series), 1.0 / 6, hosts + " hosts");
            before = rate;
        }
    }
}
