package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gap between a rank's messages and the rendezvous before a large one, against their closed forms. */
class HostCostTest {
    private static final double OVERHEAD = 1000;

    /** Of an empty message, in nanoseconds. */
    private static final double SIGNAL = OVERHEAD + JobModels.LATENCY + 26 / JobModels.RATE;

    @TempDir
    private Path folder;

    private double time(String engine, int hosts, String properties, String work) {
        return Cli.metric(
                JobModels.run(
                        folder,
                        JobModels.edrHub(hosts, "hosts { message_overhead = 1 us " + properties + " }"),
                        "engine = %s job J { work = %s }".formatted(engine, work)),
                "J.time");
    }

    @Test
    void aStreamGoesAtThePaceOfItsGapsOrOfItsLink() {
        for (String engine : JobModels.ENGINES) {
            String gap = "message_gap = 200 ns";
            JobModels.assertWithin(0.005, 63 * 200 + 2 * SIGNAL, time(engine, 2, gap, "stream(8 B)"));
            JobModels.assertWithin(
                    0.005, 9 * 200 + SIGNAL, time(engine, 2, gap, "stream(8 B, messages = 10, both_ways = true)"));
            JobModels.assertWithin(
                    0.005, 64 * 65536 * JobModels.PER_BYTE + 2 * SIGNAL, time(engine, 2, gap, "stream(64 KiB)"));
        }
    }

    @Test
    void aLargeMessageAsksFirst() {
        for (String engine : JobModels.ENGINES) {
            double eager = time(engine, 2, "", "ping_pong(8 KiB)");
            assertEquals(eager, time(engine, 2, "rendezvous_size = 8193 B", "ping_pong(8 KiB)"));
            JobModels.assertWithin(
                    0.005, eager + 4 * SIGNAL, time(engine, 2, "rendezvous_size = 8 KiB", "ping_pong(8 KiB)"));
        }
    }

    @Test
    void aFlitFabricPaysTheSameCosts() {
        ToDoubleBiFunction<String, String> time = (properties, work) -> Cli.metric(
                JobModels.run(
                        folder, JobModels.hub(2, 1, "hosts { " + properties + " }"), "job J { work = " + work + " }"),
                "J.time");
        double signals = time.applyAsDouble("", "ping_pong(0 flits)");
        assertEquals(
                time.applyAsDouble("", "ping_pong(8 flits)") + 2 * signals,
                time.applyAsDouble("rendezvous_size = 8 flits", "ping_pong(8 flits)"));
        assertEquals(9 * 50 + signals, time.applyAsDouble("message_gap = 50 cycles", "stream(1 flit, messages = 10)"));
    }

    /** More than 64 ranks make long flows, which know no single messages. */
    @Test
    void longRingsAndChainsAgreeWithPackets() {
        String fabric = JobModels.hub(18, 2, "standard = infiniband(EDR) hosts { message_overhead = 1 us %s }");
        for (String property : List.of("rendezvous_size = 1 KiB", "message_gap = 20 us")) {
            for (String work : List.of("allgather(1 MiB)", "broadcast(8 MiB)")) {
                double[] times = JobModels.ENGINES.stream()
                        .map(engine -> "engine = %s job J { ranks_per_host = 4 work = %s }".formatted(engine, work))
                        .mapToDouble(
                                job -> Cli.metric(JobModels.run(folder, fabric.formatted(property), job), "J.time"))
                        .toArray();
                assertEquals(times[0], times[1], 0.05 * times[0], work + " with " + property);
            }
        }
    }
}
