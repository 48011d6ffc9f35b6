package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
    private static final String RING = """
            fabric F { topology = torus(8)  routing = auto }
            layout L on F { racks = 4  %s }
            """;

    @TempDir
    private Path scratch;

    private Path model(String text) {
        return Checkout.write(scratch.resolve("m.fabric"), text);
    }

    private JsonNode run(String text) {
        return Cli.run("run", model(text), "--format", "json")
                .succeeded()
                .json()
                .at("/runs/0");
    }

    @Test
    void thePapersThreeDesignsCostWhatItSays() {
        JsonNode runs = Cli.runs(Checkout.shared("models/rack_layout.fabric"));
        assertEquals(1_150_640.6, Cli.metric(runs.get(0), "cable.length"), 1e-6);
        assertEquals(49_442_036.82, Cli.metric(runs.get(0), "cable.cost"), 0.005);
        assertEquals(0.192, saving(runs, 0, "cable.length"), 0.01);
        assertEquals(0.198, saving(runs, 0, "cable.cost"), 0.01);
        assertEquals(0.423, saving(runs, 1, "cable.length"), 0.01);
        assertEquals(3, Cli.metric(runs.get(2), "diameter"));
        assertTrue(Cli.metric(runs.get(2), "aspl") <= 2.37);
    }

    private static double saving(JsonNode runs, int baseline, String metric) {
        return 1 - Cli.metric(runs.get(2), metric) / Cli.metric(runs.get(baseline), metric);
    }

    @ParameterizedTest
    @CsvSource({"5, 5, 395.0, 33229.32", "13, 7, 10371.4, 670494.20", "25, 9, 93055.0, 4997027.68"})
    void theDefaultFloorIsTheShortest(int q, int columns, double length, double cost) {
        JsonNode run = run("fabric F { topology = slim_fly(" + q + ") } layout L on F {}");
        assertEquals(
                List.of((double) columns, length),
                List.of(Cli.metric(run, "floor.columns"), Cli.metric(run, "cable.length")));
        assertEquals(cost, Cli.metric(run, "cable.cost"), 0.005);
    }

    /** Four cables stay in their racks, three go to the next, and one goes back over all. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            columns = 4                                            | cable.length        | 15.6
            positions = [0: 0, 1: 0, 1: 1, 0: 1]                   | cable.length        | 17.4
            columns = 2  placement = optimised                     | cable.length        | 17.4
            columns = 2  placement = assigned(0..1, 2..3, 6..7, 4..5) | cable.length     | 17.4
            columns = 4  cables { copper_reach = 2.6 m }           | cable.optical_share | 0.125
            columns = 4  cables { prices = per_cable(1 $, 2 $, 10 $, 100 $) } | cable.cost | 1212
            cables { rate = 100 Gbps  prices = besta_hoefler(1 $, 0 $, 2 $, 0 $) } | cable.cost | 1200
            switches { price = 100 $  port_price = 10 $ }          | switch.cost         | 1040
            switches { power = 50 W }  hosts { power = 1 kW }      | rack.power.max      | 2116.8
            switches { units = 2 }  hosts { units = 0.5 }          | rack.units.max      | 5
            """)
    void aRingOfRacksMeasuresWhatCanBeCountedByHand(String properties, String metric, double expected) {
        assertEquals(expected, Cli.metric(run(RING.formatted(properties)), metric), 1e-9);
    }

    @Test
    void optimisingFindsTheBlocksOfATorus() {
        String text = "fabric F { topology = torus(8, 8) } layout L on F { racks = 16  placement = %s }";
        assertEquals(48 / 128.0, Cli.metric(run(text.formatted("by_group")), "cable.local_share"));
        assertEquals(
                64 / 128.0,
                Cli.metric(run(text.formatted("optimised(cost, iterations = 1000000)")), "cable.local_share"),
                0.04);
    }

    @Test
    void optimisingKeepsWithinTheRacksCapacity() {
        JsonNode run = run("""
                fabric F {
                  switch s[4]  host h[8]
                  for i in 0..3 { link h[i] -- s[0]  link h[i + 4] -- s[2] }
                  link s[0] -- s[2] { count = 4 }  link s[0] -- s[1]  link s[2] -- s[3]  link s[1] -- s[3]
                }
                layout L on F { racks = 2  placement = optimised  hosts { units = 1 }  rack { units = 6 } }
                """);
        assertEquals(6, Cli.metric(run, "rack.units.max"));
    }

    /** From host 0 to host 3: host links of 1 m, and a cable each of 1 m, 2.6 m and 1 m. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"routing = auto | cycle = 2 ns | 14", "standard = infiniband(EDR) | | -17"})
    void anExperimentTakesItsDelaysFromTheCables(String kind, String cables, double longer) {
        Checkout.write(scratch.resolve("one.csv"), "0,0,3,1\n");
        JsonNode runs = Cli.runs(model(RING.formatted("columns = 4  cables { " + Objects.toString(cables, "") + " }")
                        .replace("routing = auto", kind)
                + """
                param hall = none
                experiment E on F { layout = hall  traffic T { trace = "one.csv" }  sweep hall = [none, L] }
                """));
        assertEquals(longer, Cli.metric(runs.get(2), "latency.max") - Cli.metric(runs.get(1), "latency.max"), 1e-6);
    }

    @Test
    void aRackFailsAsOne() {
        JsonNode run = Cli.runs(model(RING.formatted("") + """
                faults X on F { at 0 cycles fail rack 1 }
                experiment E on F { layout = L  faults = X  traffic T { load = 0.02 } }
                """)).get(1);
        assertEquals(List.of("fail rack 1"), run.findValuesAsText("event"));
        assertEquals(0.02 * 6 / 8 * 6 / 8, Cli.metric(run, "accepted"), 0.001);
    }

    @Test
    void aGeneratedConfigurationHoldsWhatWasFoundAndIsNotSearchedAgain() throws IOException {
        Path model = Checkout.example("three_papers");
        assertTrue(Cli.run("generate", model, "--study", "Room", "--out", scratch)
                .succeeded()
                .err()
                .contains("1 search: 100%"));
        Path stored = scratch.resolve("Room-001.json");
        Cli again = Cli.run("run", stored, "--format", "json").succeeded();
        assertEquals("", again.err());
        assertEquals(
                Cli.untimed(Cli.runs(model, "--study", "Room")),
                Cli.untimed(again.json().get("runs")));
        Cli.run("check", "--fail-on", "warning", stored).succeeded();
        Files.writeString(stored, Files.readString(stored).replaceFirst("(\"\\$text\": \")0 \\d+ \\d+", "$10 0 0"));
        Cli.run("run", stored).failedWith(1, "no simple connected graph");
    }

    @Test
    void checkLeavesToGenerateWhatNeedsTheGraph() {
        Path model = model("""
                fabric F { topology = symmetric(40, 4, 4, iterations = 1000000000 / hurry) }
                param hurry = 1
                layout L on F { cables { optical_reach = 1 m } }
                """);
        assertEquals(
                List.of("awaits-search"),
                Cli.run("check", model, "--format", "json").succeeded().json().findValuesAsText("rule"));
        Cli.run("generate", model, "--set", "hurry=1000000", "--out", scratch).failedWith(1, "error[cable-reach]");
    }

    @Test
    void aBoundThatTheSearchMissesIsAnError() {
        Cli.run(
                        "run",
                        model(
                                "fabric F { topology = symmetric(200, 6, 4, iterations = 100) } layout L on F { placement = optimised(max_aspl = 2.9) }"))
                .failedWith(1, "error[search-failed]");
    }

    @Test
    void theCableListAddsUpToTheMetricsAndUsesEachPortOnce() throws IOException {
        Path model = Checkout.example("three_papers");
        Cli.run("export", "cables", model, "--out", scratch).succeeded();
        List<String[]> rows = Files.readAllLines(scratch.resolve("Room.csv")).stream()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
        JsonNode run = Cli.runs(model, "--study", "Room").get(0);
        assertEquals(
                Cli.metric(run, "cable.length"),
                rows.stream().mapToDouble(row -> Double.parseDouble(row[8])).sum(),
                1e-6);
        assertEquals(
                Cli.metric(run, "cable.cost"),
                rows.stream().mapToDouble(row -> Double.parseDouble(row[10])).sum(),
                1e-3);
        assertEquals(
                36 * 6,
                rows.stream()
                        .flatMap(row -> Stream.of(row[2] + row[3], row[6] + row[7]))
                        .distinct()
                        .count());
        assertEquals(
                36,
                rows.stream()
                        .flatMap(row -> Stream.of(row[0] + " " + row[1], row[4] + " " + row[5]))
                        .distinct()
                        .count());
        Cli.run("export", "cables", model, "--hosts", "--out", scratch).succeeded();
        assertEquals(
                1 + rows.size() + 36 * 4,
                Files.readAllLines(scratch.resolve("Room.csv")).size());
    }
}
