package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.api.FabricBuilder;
import dev.heddle.api.Model;
import dev.heddle.api.Run;
import dev.heddle.api.StudyBuilder;
import dev.heddle.api.Values;
import dev.heddle.metric.job.RankTimeline;
import dev.heddle.run.RunResult;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where jobs run, how runs with jobs end, and what their results say. */
class JobResultTest {
    private static final String TREE =
            "fabric Tree { standard = infiniband(EDR)  topology = leaf_spine(hosts = 16, ports = 8) }\n";

    @TempDir
    private Path scratch;

    private List<List<Integer>> hosts(String experiment) throws IOException {
        return JobModels.plan(scratch, TREE, experiment.replace("}", " work = barrier }")).jobs().all().stream()
                .map(job -> IntStream.range(0, job.ranks().count())
                        .map(job.ranks()::host)
                        .boxed()
                        .toList())
                .toList();
    }

    @Test
    void aNumberOfHostsIsChosenAmongThoseThatNoJobNames() throws IOException {
        assertEquals(
                List.of(List.of(0, 3, 4), List.of(2, 1), List.of(5, 8, 12, 6)),
                hosts("job A { hosts = 3 } job B { hosts = node[2, 1] } job C { hosts = 4  placement = spread }"));
        String random = "job A { hosts = 16  placement = random }";
        assertEquals(16, Set.copyOf(hosts(random).get(0)).size());
        assertNotEquals(hosts(random), hosts("seed = 2 " + random));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aResultNamesTheLinkThatHeldTheJobBackAndTheRankThatEndedLast(String engine) {
        String fabric = TREE + "faults F on Tree { at 0 us degrade link leaf[1] -- node[6] to 25% }";
        JsonNode run = JobModels.run(
                scratch,
                fabric,
                "engine = " + engine
                        + "  faults = F  job J { hosts = node[0, 6]  work = broadcast(8 MiB) } job Other { hosts = node[8, 9]  work = exchange(64 MiB) }");
        assertEquals("leaf[1]:3 -> node[6]", run.at("/jobs/0/busiest_link/link").asText());
        assertEquals(1, run.at("/jobs/0/busiest_link/utilisation").asDouble(), 0.01);
        assertEquals("node[6]", run.at("/jobs/0/slowest_rank/host").asText());
        JobModels.assertWithin(0.01, Cli.metric(run, "J.time") / 4, Cli.metric(run, "J.least_time"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aJobThatCanNeverFinishEndsTheRunAndLetsTheOthersEnd(String engine) throws IOException {
        Path model = JobModels.save(
                scratch,
                TREE + "faults F on Tree { at 20 us fail host node[1] }",
                "engine = " + engine
                        + "  faults = F  job J { hosts = node[0..1]  work = ping_pong(1 MiB) } job Other { hosts = 2  work = compute(5 ms) }");
        Cli.run("run", model, "--out", scratch.resolve("out"))
                .failedWith(
                        1,
                        "unfinished: in J, rank 1 on node[1] waits for a message from rank 0 on node[0], but there is no way from node[0] to node[1]");
        assertTrue(Files.readString(scratch.resolve("out/report.html")).contains("A job can never finish at 1 point"));
        JsonNode run = Cli.runs(model).get(0);
        assertEquals("unfinished", run.get("status").asText());
        assertTrue(run.at("/metrics/J.time").isNull());
        assertEquals(5e6, Cli.metric(run, "Other.time"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aStatedWindowCutsJobsShort(String engine) {
        JsonNode run = JobModels.run(scratch, TREE, "engine = " + engine + """
                  measure = 105 us
                  job Short { hosts = 1  work = compute(10 us)  iterations = 1000 }
                  job Long { hosts = 2  work = exchange(1 GiB) }
                """);
        assertEquals("ok", run.get("status").asText());
        assertEquals(10, Cli.metric(run, "Short.iterations"));
        assertEquals(10_000, Cli.metric(run, "Short.time"));
        assertTrue(run.at("/warnings/0").asText().startsWith("`Long` had not ended an iteration"));
    }

    @Test
    void aRunsOwnFileHoldsABoundedTimeline() throws IOException {
        Path model = JobModels.save(
                scratch,
                TREE,
                "engine = flow  job J { ranks_per_host = 4  work = [compute(3 us), barrier]  iterations = 100 }");
        Cli.run("run", model, "--out", scratch.resolve("out")).succeeded();
        try (Stream<Path> files = Files.walk(scratch.resolve("out"))) {
            Path own = files.filter(file -> file.getParent().endsWith("results")
                            && file.toString().endsWith(".json"))
                    .findFirst()
                    .orElseThrow();
            List<RankTimeline> ranks = RunResult.read(own).get(0).timelines();
            assertTrue(ranks.size() == 16 || ranks.size() == 17);
            List<RankTimeline.Span> spans = ranks.get(ranks.size() - 1).spans();
            assertEquals(64, spans.size());
            assertEquals(new RankTimeline.Span("compute", 0, 3000), spans.get(0));
            assertEquals(3000, spans.get(1).start());
            assertTrue(spans.get(2).start() >= spans.get(1).end());
        }
    }

    @ParameterizedTest
    @CsvSource({"standard = infiniband(EDR), 256 KiB, us", "'', 512 flits, cycles"})
    void jobsRunBesideTrafficFaultsAndAThrottleAlikeOnAnyNumberOfThreads(String standard, String size, String unit) {
        Path model = JobModels.save(
                scratch,
                "fabric Tree { %s topology = leaf_spine(hosts = 128, ports = 16) } faults F on Tree { at 30 %s fail switch spine[0] }"
                        .formatted(standard, unit),
                "faults = F  throttle = self_tuning  traffic T { load = 0.1 } job J { hosts = 16  placement = spread  work = alltoall(%s) iterations = 2 }"
                        .formatted(size));
        JsonNode runs = Cli.untimed(Cli.runs(model, "--threads", 1));
        assertEquals(runs, Cli.untimed(Cli.runs(model, "--threads", 2)));
        assertEquals("ok", runs.at("/0/status").asText());
        assertEquals(2, Cli.metric(runs.get(0), "J.iterations"));
        assertEquals(0.1, Cli.metric(runs.get(0), "T.offered"), 0.02);
        assertEquals(
                Cli.metric(runs.get(0), "packets.created"),
                Stream.of("delivered", "dropped", "in_flight")
                        .mapToDouble(fate -> Cli.metric(runs.get(0), "packets." + fate))
                        .sum());
    }

    @Test
    void theJavaApiBuildsAJob() {
        FabricBuilder tree = new FabricBuilder("Tree")
                .set("standard", Values.call("infiniband", "EDR"))
                .set("topology", Values.call("leaf_spine", 16, 8));
        Run run = Model.of(StudyBuilder.experiment("E", tree)
                        .set("engine", "flow")
                        .job("J", Map.of("work", Values.call("allreduce", Values.quantity(1, "GiB")))))
                .run()
                .get(0);
        JobModels.assertWithin(0.01, 8 / JobModels.PER_BYTE, run.metrics().get("J.bus_bandwidth"));
    }

    @Test
    void theTrainingClusterOfTheSpecificationRunsAsWritten() {
        Checkout.requireStrictBuild();
        JsonNode runs = Cli.run("run", Checkout.shared("models/training_cluster.fabric"), "--format", "json")
                .succeeded()
                .json()
                .get("runs");
        assertEquals(
                Collections.nCopies(8, "ok"),
                runs.valueStream().map(run -> run.get("status").asText()).toList());
    }
}
