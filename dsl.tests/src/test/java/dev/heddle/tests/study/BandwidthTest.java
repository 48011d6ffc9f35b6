package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers that need no simulation, against closed forms and against simulations. */
class BandwidthTest {
    private static final String TREE =
            "fabric F { standard = infiniband(EDR)  topology = leaf_spine(32, 8)  routing = %s }\n";

    @TempDir
    private Path scratch;

    private Path write(String model) {
        return Checkout.write(scratch.resolve("model.fabric"), model);
    }

    private JsonNode busiest(Path model) {
        return Cli.run("describe", model, "--format", "json")
                .succeeded()
                .json()
                .at("/experiments/0/senders/0/busiest_links");
    }

    private JsonNode ranking(Path model) {
        return Cli.run("check", model, "--each-link-failure", "--format", "json")
                .json()
                .at("/failures/0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"opensm(minhop)", "adaptive", "nearest_common_ancestor"})
    void theBusiestLinksAreAsBusyInARun(String routing) throws IOException {
        String flits = "fabric F { topology = leaf_spine(36, 8, oversubscription = 3)  routing = " + routing + " }\n";
        Path model = write(
                flits
                        + "experiment E on F { traffic T { load = 0.1  pattern = random_permutation }  warmup = 200 cycles  measure = 8000 cycles }");
        JsonNode predicted = busiest(model);
        Path results = scratch.resolve("results");
        Cli.run("run", model, "--out", results).succeeded();
        try (Stream<Path> files = Files.walk(results)) {
            Path file = files.filter(one -> one.getFileName().toString().matches("E-\\p{XDigit}{16}\\.json"))
                    .findFirst()
                    .orElseThrow();
            Map<String, Double> measured = RunResult.read(file).get(0).utilisation();
            assertEquals(6, predicted.size());
            predicted.forEach(link -> assertEquals(
                    link.get("utilisation").asDouble(),
                    measured.get(link.get("link").asText()),
                    0.025,
                    link.toString()));
            assertEquals(
                    Collections.max(measured.values()),
                    predicted.at("/0/utilisation").asDouble(),
                    0.025);
        }
        assertTrue(Files.readString(results.resolve("report.html"))
                .contains(predicted.at("/0/link").asText().replace(">", "&gt;")));
    }

    /** Each of a leaf's 6 hosts sends 1/48 of the buffer to each of the 42 hosts elsewhere, over 2 uplinks. */
    @Test
    void theBusiestLinkOfAJobBoundsItsTime() {
        Path model = write("""
                fabric F { standard = infiniband(EDR)  topology = leaf_spine(48, 8, oversubscription = 3)  routing = adaptive }
                experiment E on F { job J { work = alltoall(48 MiB)  iterations = 2 }  engine = flow }
                """);
        JsonNode link = busiest(model).get(0);
        assertEquals(6 * 42 / 2, link.get("size").asDouble() / (1 << 20), 1.5, "MiB, and the headers");
        assertEquals(link.get("size").asDouble() / 12.5, link.get("time").asDouble(), 1);
        double slack =
                Cli.metric(Cli.runs(model).get(0), "J.time") / link.get("time").asDouble();
        assertTrue(slack >= 1 && slack < 1.1, "the job takes " + slack + " times as long");
    }

    @Test
    void describeSaysWhyAnExperimentHasNoBusiestLinks() {
        Path model = write(TREE.formatted("nearest_common_ancestor(adaptive = true)") + """
                experiment Drawn on F { traffic T { load = 0.1 } }
                experiment Wrong on F { traffic T { load = 0.1  from = node[99] } }
                """);
        Cli described = Cli.run("describe", model);
        described.failedWith(0, "T: its routes follow the backlogs of a run");
        described.failedWith(0, "Wrong: has errors");
    }

    /**
     * A leaf sends 7/8 of its load over 4 uplinks, so with 3 the load is at most 6/7. The loss of a spine does the same. Without a
     * leaf, 7/8 of the hosts send to 7/8 of the hosts.
     */
    @Test
    void theLossesOfATreeHaveClosedForms() {
        Path model = write(TREE.formatted("adaptive"));
        JsonNode ranking = ranking(model);
        assertEquals(3200, ranking.get("carried").asDouble(), 1e-6);
        assertEquals(12 + 32, ranking.get("losses").size());
        ranking.get("losses")
                .forEach(loss -> assertEquals(
                        loss.get("failure").asText().startsWith("switch leaf") ? 15.0 / 64 : 1.0 / 7,
                        loss.get("share").asDouble(),
                        1e-6,
                        loss.toString()));
        assertEquals("switch leaf[0]", ranking.at("/losses/0/failure").asText());
        Cli.run("check", model, "--each-link-failure").failedWith(0, "and 34 more");
    }

    @Test
    void eachFormThatASweepGivesAFabricIsTriedOnce() {
        Path model = write("""
            param taper = 1
            param size = 1 MiB
            fabric Pod { standard = infiniband(NDR)  topology = leaf_spine(48, 16, oversubscription = taper) }
            experiment E on Pod { engine = flow  job T { work = allreduce(size) }  sweep taper = [1, 7]  sweep size = [1 MiB, 2 MiB] }
            """);
        Cli.run("check", model, "--each-link-failure", "--fail-on", "warning")
                .failedWith(1, "if the switch spine[0] fails");
        Cli.run("check", model, "--each-link-failure").failedWith(0, "Pod (taper = 7");
        JsonNode rankings = Cli.run("check", model, "--each-link-failure", "--format", "json")
                .json()
                .get("failures");
        assertEquals(
                List.of("", "7"),
                rankings.valueStream()
                        .map(one -> one.at("/params/taper").asText())
                        .toList());
    }

    @Test
    void aRoutingThatCannotGoRoundLosesTheFlowsThatMeetTheFailure() {
        JsonNode losses =
                ranking(write(TREE.formatted("nearest_common_ancestor"))).get("losses");
        assertEquals(
                2 * 87.5,
                losses.get(losses.size() - 1).get("lost").asDouble(),
                1e-3,
                "a link carries 7/8 of its rate each way");
    }

    @Test
    void inALargeFabricOneFailureStandsForAllThatLookAlike() {
        JsonNode losses = ranking(
                        write(
                                "fabric F { standard = infiniband(NDR)  topology = leaf_spine(2048, 64)  routing = opensm(ftree) }"))
                .get("losses");
        assertEquals(
                Set.of(64, 32, 2048),
                losses.valueStream().map(loss -> loss.get("alike").asInt()).collect(Collectors.toSet()));
        assertTrue(losses.findValuesAsText("engine").contains("minhop"));
    }

    @Test
    void aSwitchThatSeparatesOtherHostsIsASinglePointOfFailure() {
        Path model = write(
                "fabric F { switch leaf[2]  switch spine  host node[2]  for i in 0..1 { link node[i] -- leaf[i]  link leaf[i] -- spine { count = 2 } } }");
        Cli.run("check", model, "--each-link-failure")
                .failedWith(0, "if the switch spine fails, no path leads from node[0] to node[1]");
    }

    private static String realCluster(String routing) {
        Checkout.requireStrictBuild();
        return Cli.run("import", "ibnetdiscover", Checkout.shared("data/infiniband/ndr-dgx.ibnetdiscover"))
                .succeeded()
                .out()
                .replaceFirst("(?m)^fabric \\w+ \\{", "fabric F { routing = " + routing);
    }

    private JsonNode runWithout(String failure, String fabric, double load, String window) {
        return Cli.runs(write(fabric
                        + """
                faults Cut on F { subnet_manager_delay = 0 us  %s }
                experiment E on F { traffic T { load = %s }  faults = Cut  %s }
                """.formatted(failure.isEmpty() ? "" : "at 0 us fail " + failure, (float) load, window)))
                .get(0);
    }

    /** Fixed routes are the same at any load, so a run just below the limit shows at which load the busiest link is full. */
    @Test
    void theWorstFailuresOfARealClusterFillTheLinkThatTheRankingNames() {
        String fabric = realCluster("up_down");
        JsonNode ranking = ranking(write(fabric));
        assertEquals(40 + 532, ranking.get("losses").size());
        for (int place = 0; place < 3; place++) {
            JsonNode loss = ranking.get("losses").get(place);
            double intact = ranking.get("load").asDouble();
            double load = 0.9 * intact * (1 - loss.get("share").asDouble());
            JsonNode run = runWithout(loss.get("failure").asText(), fabric, load, "warmup = 20 us  measure = 400 us");
            assertEquals(loss.get("bottleneck"), run.at("/busiest_links/0/link"));
            System.out.println(loss.get("share") + " " + (1 - load / Cli.metric(run, "utilisation.max") / intact));
            assertEquals(loss.get("share").asDouble(), 1 - load / Cli.metric(run, "utilisation.max") / intact, 0.02);
        }
    }

    /** Adaptive routes change with the load, so these runs offer all that the intact fabric could carry. */
    @Test
    void theWorstFailuresOfARealClusterCostAdaptiveRoutingWhatTheRankingSays() {
        String fabric = realCluster("adaptive");
        JsonNode ranking = ranking(write(fabric));
        ToDoubleFunction<String> throughput = failure -> Cli.metric(
                runWithout(failure, fabric, ranking.get("load").asDouble(), "warmup = 200 us  measure = 100 us"),
                "throughput");
        double intact = throughput.applyAsDouble("");
        for (int place = 0; place < 3; place++) {
            JsonNode loss = ranking.get("losses").get(place);
            assertEquals(
                    loss.get("share").asDouble(),
                    1 - throughput.applyAsDouble(loss.get("failure").asText()) / intact,
                    0.06);
        }
    }
}
