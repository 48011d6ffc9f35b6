package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.topology.Network;
import dev.heddle.workload.job.Job;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What must hold for any number of hosts and ranks, in whatever order messages arrive. */
class CollectivePropertyTest {
    /** Large enough for several chunks. */
    private static final long SIZE = 1_000_000;

    @TempDir
    private Path scratch;

    /** With the bytes that all ranks together send, as a multiple of the size, for p ranks of which g share a host. */
    private record Collective(String step, boolean fromAll, ToDoubleBiFunction<Integer, Integer> volume) {}

    private static final List<Collective> ALL = List.of(
            new Collective("allreduce(%d B)", true, (p, g) -> 2.0 * (p - 1)),
            new Collective("allreduce(%d B, tree)", true, (p, g) -> 2.0 * (p - 1)),
            new Collective("allreduce(%d B, halving_doubling)", true, (p, g) -> 2.0 * (p - 1)),
            new Collective("allreduce(%d B, hierarchical)", true, (p, g) -> 2.0 * (p - 1)),
            new Collective("allgather(%d B)", true, (p, g) -> p - 1.0),
            new Collective("reduce_scatter(%d B)", true, (p, g) -> p - 1.0),
            new Collective("alltoall(%d B)", true, (p, g) -> p - 1.0),
            new Collective("alltoall(%d B, same_rail = true)", true, (p, g) -> (double) (p - g) + p * (g - 1.0) / g),
            new Collective("broadcast(%d B)", false, (p, g) -> p - 1.0),
            new Collective("barrier", true, (p, g) -> 0));

    @Test
    void everyRankHearsFromAllBeforeItIsDoneAndNoByteIsSentTwice() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < Checkout.effort(25, 100); trial++) {
            int hosts = 1 + trial % 25;
            int perHost = 1 + random.nextInt(4);
            String work = ALL.stream()
                    .map(collective -> collective.step.formatted(SIZE))
                    .toList()
                    .toString();
            Job job = JobModels.plan(
                            scratch,
                            JobModels.hub(hosts, 1 + random.nextInt(3), "standard = infiniband(EDR)"),
                            "job J { ranks_per_host = %d  work = %s }".formatted(perHost, work))
                    .jobs()
                    .all()
                    .get(0);
            for (int step = 0; step < ALL.size(); step++) {
                check(ALL.get(step), job.steps().get(step), job.ranks(), random);
            }
        }
    }

    private static void check(Collective collective, Step step, Ranks ranks, Random random) {
        String label = collective.step + " on " + ranks.hosts() + " x " + ranks.perHost();
        RandomDelays run = new RandomDelays(ranks.count(), random.nextLong());
        step.phases().forEach(phase -> run.run(phase, rank -> random.nextInt(5000)));
        for (BitSet heard : run.heardOf) {
            assertTrue(collective.fromAll ? heard.cardinality() == ranks.count() : heard.get(0), label);
        }
        double expected = collective.volume.applyAsDouble(ranks.count(), ranks.perHost()) * SIZE;
        double sent = run.sent.stream()
                .mapToDouble(message -> (double) message.transfer().size())
                .sum();
        // Parts are rounded up to whole bytes.
        assertTrue(
                sent > expected - 1e-3 && sent <= expected + ranks.perHost() * 2.0 * run.sent.size(),
                label + ": " + sent + " for " + expected);
        if (collective.step.contains("same_rail") || collective.step.equals("allreduce(%d B)")) {
            Network network = ranks.cluster().network();
            IntUnaryOperator rail = endpoint -> endpoint - network.firstEndpoint(network.hostOf(endpoint));
            run.sent.stream()
                    .map(RandomDelays.Sent::transfer)
                    .filter(transfer -> !ranks.isLocal(transfer))
                    .forEach(transfer -> assertEquals(
                            rail.applyAsInt(transfer.source()), rail.applyAsInt(transfer.destination()), label));
        }
    }

    /** Each rank of an all-to-all sends 5 messages of three full packets and a short one, in each of two iterations. */
    @ParameterizedTest
    @CsvSource({"standard = infiniband(EDR), 75000 B", "'', 300 flits"})
    void everyPacketArrivesOnce(String standard, String size) {
        JsonNode run = JobModels.run(
                scratch,
                "fabric Tree { %s topology = leaf_spine(hosts = 6, ports = 4) }".formatted(standard),
                "job J { work = alltoall(%s)  iterations = 2 }".formatted(size));
        assertEquals(2 * 6 * 5 * 4, Cli.metric(run, "packets.created"));
        assertEquals(2 * 6 * 5 * 4, Cli.metric(run, "packets.delivered"));
    }

    /** Whatever fails and is repaired, the job ends, and no sooner than its endpoints allow. */
    @ParameterizedTest
    @CsvSource({"packet, 1 MiB, us", "flow, 1 MiB, us", "flit, 512 flits, cycles"})
    void lostMessagesAreSentAgain(String engine, String size, String unit) {
        int scale = engine.equals("flit") ? 5 : 1;
        String fabric =
                """
                param s = 1
                fabric Tree { %s topology = leaf_spine(hosts = 8, ports = 4) }
                faults Cuts on Tree {
                  seed = s
                  random links { count = 3  start = %d %s  stop = %d %3$s  repair_after = %d %3$s }
                  random hosts { count = 1  start = %2$d %3$s  stop = %4$d %3$s  repair_after = %5$d %3$s }
                }
                """.formatted(scale > 1 ? "" : "standard = infiniband(EDR)", 5 * scale, unit, 100 * scale, 150 * scale);
        JsonNode runs = Cli.runs(JobModels.save(
                scratch,
                fabric,
                "engine = %s  faults = Cuts  sweep s = 1..%d  job J { work = [alltoall(%s), allreduce(%3$s)] }"
                        .formatted(engine, Checkout.effort(6, 30), size)));
        for (JsonNode run : runs) {
            assertEquals("ok", run.get("status").asText(), run::toString);
            assertTrue(Cli.metric(run, "J.resent") > 0, run::toString);
            assertTrue(Cli.metric(run, "J.time") > Cli.metric(run, "J.least_time"));
        }
    }
}
