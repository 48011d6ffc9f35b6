package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On one switch, against the times of Thakur, Rabenseifner and Gropp (2005): a message costs a, and b for each byte. */
class ClosedFormTest {
    @TempDir
    private Path scratch;

    /** For p ranks and a buffer of s. A chain cuts that into k chunks. */
    private record Costs(int p, double s, double a, double b, double k) {
        double lg() {
            return Math.ceil(Math.log(p) / Math.log(2));
        }

        double share() {
            return (p - 1.0) / p;
        }
    }

    private record Form(String step, double busFactor, ToDoubleFunction<Costs> time) {}

    private static List<Form> forms(int p) {
        double share = (p - 1.0) / p;
        ToDoubleFunction<Costs> lap = c -> (c.p - 1) * c.a + c.share() * c.s * c.b;
        return List.of(
                new Form("ping_pong(%s)", 2, c -> 2 * (c.a + c.s * c.b)),
                new Form("exchange(%s)", 1, c -> c.a + c.s * c.b),
                new Form("allreduce(%s)", 2 * share, c -> 2 * lap.applyAsDouble(c)),
                new Form("allreduce(%s, hierarchical)", 2 * share, c -> 2 * lap.applyAsDouble(c)),
                new Form(
                        "allreduce(%s, halving_doubling)",
                        2 * share, c -> 2 * c.lg() * c.a + 2 * c.share() * c.s * c.b),
                new Form("allgather(%s)", share, lap),
                new Form("reduce_scatter(%s)", share, lap),
                new Form("alltoall(%s)", share, lap),
                new Form("alltoall(%s, same_rail = true)", share, lap),
                new Form("broadcast(%s)", 1, c -> (c.p - 1) * c.a + (c.p + c.k - 2) * c.s / c.k * c.b));
    }

    @TestFactory
    Stream<DynamicTest> eachCollectiveTakesItsClosedFormOnInfiniBand() {
        int p = Checkout.effort(4, 8);
        String fabric = JobModels.edrHub(p, "hosts { message_overhead = 5 us }");
        return JobModels.ENGINES.stream()
                .flatMap(engine -> forms(p).stream()
                        .map(form -> DynamicTest.dynamicTest(engine + " " + form.step, () -> {
                            long size = 8 * JobModels.MIB;
                            JsonNode run = JobModels.run(
                                    scratch,
                                    fabric,
                                    "engine = %s job J { work = %s }"
                                            .formatted(engine, form.step.formatted(size + " B")));
                            double time = form.time.applyAsDouble(
                                    new Costs(p, (double) size, 5000 + JobModels.LATENCY, JobModels.PER_BYTE, 64));
                            JobModels.assertWithin(0.01, time, Cli.metric(run, "J.time"));
                            JobModels.assertWithin(
                                    0.01,
                                    form.busFactor * 8 * (double) size / time,
                                    Cli.metric(run, "J.bus_bandwidth"));
                        })));
    }

    @TestFactory
    Stream<DynamicTest> andOnFlits() {
        int p = Checkout.effort(4, 8);
        String fabric = JobModels.hub(
                p, 1, "switches { channels = 4  buffer = 64 flits } hosts { message_overhead = 100 cycles }");
        // One flit takes a cycle on each of two links, four in the switch, and one until its job acts on it.
        double latency = 100 + 7;
        Form barrier = new Form("barrier", 0, c -> c.lg() * c.a);
        return Stream.concat(forms(p).stream(), Stream.of(barrier))
                .map(form -> DynamicTest.dynamicTest(form.step, () -> {
                    long size = 8192L;
                    JsonNode run = JobModels.run(
                            scratch, fabric, "job J { work = %s }".formatted(form.step.formatted(size + " flits")));
                    JobModels.assertWithin(
                            0.01,
                            form.time.applyAsDouble(new Costs(p, (double) size, latency, 1, 128)),
                            Cli.metric(run, "J.time"));
                }));
    }

    /** Sanders, Speck and Träff (2009) give about 4 lg p + 4k steps, for the k chunks that the manual states. */
    @ParameterizedTest
    @CsvSource({"packet, 268435456, B", "flow, 268435456, B", "flit, 524288, flits"})
    void twoTreesTakeFourStepsForEachChunk(String engine, double size, String unit) {
        boolean inFlits = engine.equals("flit");
        String fabric =
                inFlits ? JobModels.hub(4, 1, "switches { channels = 4  buffer = 64 flits }") : JobModels.edrHub(4, "");
        JsonNode run = JobModels.run(
                scratch,
                fabric,
                "engine = %s job J { work = allreduce(%d %s, tree) }".formatted(engine, (long) size, unit));
        double chunks = Math.rint(Math.sqrt(3 * size / 2 / (inFlits ? 20 : 500 * JobModels.RATE)));
        double step = inFlits ? 7 + size / (2 * chunks) : JobModels.LATENCY + JobModels.PER_BYTE * size / (2 * chunks);
        JobModels.assertWithin(0.01, (4 * 2 + 4 * chunks) * step, Cli.metric(run, "J.time"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aBarrierTakesTheLogarithmOfItsRanksInEmptyPackets(String engine) {
        JsonNode run = JobModels.run(
                scratch,
                JobModels.edrHub(5, ""),
                "engine = " + engine + " job J { work = [barrier, compute(1 us)]  iterations = 3  start = 7 us }");
        double time = 3 * (JobModels.LATENCY + 26 / JobModels.RATE) + 1000;
        JobModels.assertWithin(1e-6, time, Cli.metric(run, "J.time"));
        JobModels.assertWithin(1e-6, 7000 + 3 * time, Cli.metric(run, "duration"));
        assertFalse(run.get("metrics").has("J.bus_bandwidth"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aRingAmongMachinesUsesEveryRail(String engine) {
        String fabric = JobModels.hub(3, 4, "standard = infiniband(EDR)");
        JsonNode run = JobModels.run(scratch, fabric, "engine = " + engine + " job J { work = allreduce(48 MiB) }");
        JobModels.assertWithin(0.01, 4 * 8 / JobModels.PER_BYTE, Cli.metric(run, "J.bus_bandwidth"));
        JobModels.assertWithin(0.01, Cli.metric(run, "J.time"), Cli.metric(run, "J.least_time"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void ranksOfOneHostUseItsLocalPath(String engine) {
        String fabric =
                JobModels.edrHub(2, "hosts { local_rate = 100 GBps  local_latency = 2 us  message_overhead = 1 ms }");
        JsonNode run = JobModels.run(
                scratch,
                fabric,
                "engine = " + engine + " job J { hosts = 1  ranks_per_host = 8  work = allreduce(8 MB) }");
        JobModels.assertWithin(1e-6, 14 * (2000 + 1e6 / 100), Cli.metric(run, "J.time"));
        assertEquals(0, Cli.metric(run, "utilisation.max"));
    }

    /** Scatter within the hosts, a ring across them on each rail, and a gather within. */
    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void theHierarchicalAllReduceAddsItsThreePhases(String engine) {
        String fabric = JobModels.hub(3, 4, "standard = infiniband(EDR) hosts { local_rate = 50 GBps }");
        JsonNode run = JobModels.run(
                scratch, fabric, "engine = " + engine + " job J { work = allreduce(12 MiB, hierarchical) }");
        JobModels.assertWithin(
                0.001,
                2 * 3 * 3.0 * JobModels.MIB / 50 + 4 * (JobModels.LATENCY + JobModels.MIB * JobModels.PER_BYTE),
                Cli.metric(run, "J.time"));
    }
}
