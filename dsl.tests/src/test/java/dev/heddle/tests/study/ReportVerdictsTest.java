package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Browser;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the report says, in a real browser, of studies that went wrong or could be misread. */
@Timeout(600)
class ReportVerdictsTest {
    @TempDir
    private static Path downloads;

    private static Optional<Browser> started = Optional.empty();

    @TempDir
    private Path out;

    @BeforeAll
    static void start() {
        started = Optional.of(new Browser(downloads));
    }

    @AfterAll
    static void stop() {
        started.ifPresent(Browser::close);
    }

    private Cli run(String model) {
        return Cli.run("run", Checkout.write(out.resolve("m.fabric"), model), "--out", out);
    }

    private JsonNode open() throws IOException {
        Cli.run("report", out).succeeded();
        return started.orElseThrow().open(out);
    }

    /** The visible text of each element that matches. */
    private static List<String> texts(String selector) {
        return started.orElseThrow()
                .ask("return [...document.querySelectorAll(\"" + selector
                        + "\")].map(one => one.innerText.replace(/\\s+/g, ' ')).join('\\n')")
                .lines()
                .toList();
    }

    private static List<Double> column(JsonNode pairs, int column) {
        return pairs.valueStream()
                .map(pair -> pair.get(column).asDouble())
                .distinct()
                .sorted()
                .toList();
    }

    private void deleteResult(int run) throws IOException {
        Files.delete(out.resolve("results")
                .resolve(Json.read(Files.readString(out.resolve("manifest.json")))
                        .at("/runs/" + run + "/result")
                        .asText()));
    }

    private static final String CURVE = """
        param offered = 0.1
        fabric F { topology = mesh(4, 4) }
        experiment E on F { traffic T { load = offered }  sweep offered = [0.1, 0.2, 0.3]  repeat = %d  measure = 500 cycles  expect latency.mean > 1 cycle }""";

    @Test
    void aKilledStudySaysSoFirstAndListsItsMissingRuns() throws IOException {
        run(CURVE.formatted(1)).succeeded();
        deleteResult(2);
        JsonNode plotted = open();
        assertEquals(List.of("Incomplete: 1 of 3 runs have not finished"), texts("h2.bad, h2.good"));
        assertEquals(
                "missing E 1 run offered = 0.3, seed = 1 has not finished",
                texts("#verdicts tr").get(1));
        assertEquals(List.of(0.3), column(plotted.get("marks"), 1));
        assertTrue(
                texts("figure").stream().anyMatch(figure -> figure.contains("run missing")),
                texts("figure").toString());
    }

    @Test
    void soDoesADeadlockedOne() throws IOException {
        run("""
        param offered = 0.1
        fabric F { topology = torus(8)  routing = shortest_path  switches { channels = 1  buffer = 2 flits } }
        experiment E on F { traffic T { load = offered  packet = 8 flits  pattern = tornado }  sweep offered = [0.001, 0.9]  expect packets.created > 0 }""").failedWith(1, "deadlock");
        JsonNode plotted = open();
        assertEquals(List.of("Deadlock in 1 of 2 runs"), texts("h2.bad, h2.good"));
        assertTrue(texts("#verdicts tr")
                .get(1)
                .startsWith("deadlock E 1 run at offered = 0.9: these channels wait in a cycle: switch["));
        assertEquals(List.of(0.9), column(plotted.get("marks"), 1));
    }

    @Test
    void aPointThatLacksItsMiddleSeedStaysOnePoint() throws IOException {
        run(CURVE.formatted(3)).succeeded();
        deleteResult(4);
        assertEquals(3, open().get("Mean latency against load").size());
        assertEquals(
                List.of("3", "2", "3"),
                Files.readAllLines(out.resolve("summary.csv")).stream()
                        .skip(1)
                        .map(row -> row.split(",", -1)[2])
                        .toList());
    }

    @Test
    void aSweptSizeOrTheLoadOfOneTrafficIsOnTheAxis() throws IOException {
        run("""
        param side = 2  param extra = 0.1
        fabric F { topology = mesh(side, side) }
        experiment Size on F { traffic T { load = 0.4 / side }  sweep side = [2, 3, 5]  measure = 500 cycles }
        experiment Extra on F { traffic A { load = 0.1 }  traffic B { load = extra }  sweep extra = [0.1, 0.3]  measure = 500 cycles }""").succeeded();
        JsonNode plotted = open();
        assertEquals(List.of(2.0, 3.0, 5.0), column(plotted.get("Mean latency against side"), 0));
        assertEquals(List.of(0.1, 0.3), column(plotted.get("Mean latency against extra"), 0));
    }

    @Test
    void eachDesignOfALayoutHasItsOwnName() throws IOException {
        run("""
        param design = torus(4, 4)
        fabric F { topology = design }
        layout L on F { racks = 2  sweep design = [torus(4, 4), mesh(5, 4), slim_fly(q = 5), torus(6, 6)] }""").succeeded();
        open();
        String legend = started.orElseThrow()
                .ask(
                        "return [...document.querySelectorAll('figure')].find(one => one.innerText.includes('Cable length against size')).innerText");
        Stream.of("design = torus(…)", "design = mesh(5, 4)", "design = slim_fly(q = 5)")
                .forEach(name -> assertTrue(legend.contains(name), legend));
    }

    @Test
    void eachLevelStandsBesideItsPromiseWithAVerdict() throws IOException {
        Cli.run("run", Checkout.example("substation"), "--out", out).succeeded();
        JsonNode first =
                Json.read(Files.readString(out.resolve("results.json"))).at("/runs/0");
        open();
        List<String> cells = texts("table.levels tr:nth-child(2) td");
        String level = "level." + cells.get(1);
        assertEquals(
                1,
                Double.parseDouble(cells.get(2).replace(" Gbps", "")) / Cli.metric(first, level + ".throughput"),
                1e-3);
        assertEquals(
                1,
                Double.parseDouble(cells.get(4).replace(" ns", "")) / Cli.metric(first, level + ".latency.max"),
                1e-3);
        assertEquals(
                first.at("/levels/0/deadline").asDouble(),
                Double.parseDouble(cells.get(5).replace(" ns", "")));
        assertEquals("met", cells.get(6));
    }

    @Test
    void anOverloadedLinkIsNamedWithTheModelsWarningsAndWhatItCostsALevel() throws IOException {
        Cli run = run("""
        qos Q { lane L = 0  level Sync = 0 on L { deadline = 5 us }  arbitration = auto }
        fabric F { standard = infiniband(EDR)  switch leaf  host node[3]  for i in 0..2 { link node[i] -- leaf:i + 5 }  qos = Q }
        experiment E on F { traffic T { from = node[1..2]  pattern = hotspot(0)  load = 0.7 } }""");
        run.failedWith(0, "busiest: leaf:5 -> node[0] (busy 100% of the time)");
        run.failedWith(0, "misses its deadline");
        open();
        assertEquals(
                List.of(
                        "missed E service levels Sync misses its deadline",
                        "overloaded E busiest links leaf:5 -> node[0] (busy 100% of the time)"),
                texts("#verdicts tr").subList(1, 3));
        assertTrue(texts("#warnings li")
                .get(0)
                .startsWith("m.fabric:3: [link-overload] leaf:5 -> node[0] carries 100 Gbps"));
    }
}
