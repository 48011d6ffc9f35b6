package dev.heddle.tests.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The choice of parts, and the lists for a supplier and an installer. */
class BillTest {
    private static final String SPLITTER =
            "cable Split { medium = copper  rate = 100 Gbps  legs = 2  lengths = [1 m: %d $] }";

    @TempDir
    private Path scratch;

    /** The example's floor and stock, counted again from its text alone. Places are a column and a row. */
    private static Map<String, Integer> countTheHall() {
        Map<String, Integer> count = new HashMap<>(Map.of(
                "NDR switch, 64 ports",
                32 + 16,
                "HDR switch, 40 ports",
                4 + 1,
                "NDR adapter",
                128 * 8,
                "HDR100 adapter",
                136));
        // Sixteen spines, one storage spine and eight storage servers need 22 kW, and racks of 15 kW take them in two.
        int rest = 2;
        IntFunction<int[]> host = i -> i >= 128
                ? new int[] {3 + (i - 128) * rest / 8, 4}
                : new int[] {i % 32 / 4 + (i % 32 < 16 ? 0 : 1), i / 32};
        ToDoubleBiFunction<int[], int[]> metres =
                (a, b) -> Arrays.equals(a, b) ? 1 : 0.6 * Math.abs(a[0] - b[0]) + 2.1 * Math.abs(a[1] - b[1]) + 2;
        DoubleFunction<String> stock = length -> (length <= 5 ? 5 : length <= 10 ? 10 : 20) + " m";
        DoubleConsumer ndr = length -> {
            count.merge(length <= 3 ? "NDR copper, 3 m" : "Fibre, " + stock.apply(length), 1, Integer::sum);
            count.merge("NDR transceiver, 50 m", length <= 3 ? 0 : 2, Integer::sum);
        };
        for (int leaf = 0; leaf < 32; leaf++) {
            int[] place = {4, leaf / 8};
            for (int link = 0; link < 32; link++) {
                ndr.accept(metres.applyAsDouble(place, host.apply(leaf / 8 * 32 + link)));
                ndr.accept(metres.applyAsDouble(place, new int[] {3 + link / 2 * rest / 16, 4}));
            }
        }
        for (int pair = 0; pair < 136; pair += 2) {
            int[] leaf = {4, pair / 40};
            double length = metres.applyAsDouble(leaf, host.apply(pair));
            // Two copper cables cost less than a splitter, and each leaf has sockets to spare for the few that reach.
            count.merge(
                    length <= 3 ? "NDR copper, 3 m" : "HDR to 2 x HDR100 active optical, " + stock.apply(length),
                    length <= 3 ? 2 : 1,
                    Integer::sum);
        }
        IntStream.range(0, 4)
                .forEach(leaf -> count.merge(
                        "HdrOptical, " + stock.apply(metres.applyAsDouble(new int[] {4, leaf}, new int[] {3, 4})),
                        10,
                        Integer::sum));
        return count;
    }

    @Test
    void theHallsBillEqualsAnIndependentCount() throws IOException {
        Path hall = Checkout.example("gpu_hall");
        assertTrue(Files.readAllLines(hall).size()
                        + Files.readAllLines(Checkout.example("parts")).size()
                < 80);
        assertEquals(new TreeMap<>(countTheHall()), new TreeMap<>(Plans.bill(hall, scratch)));

        JsonNode run = Cli.runs(hall).get(0);
        assertEquals(Cli.metric(run, "cost.total"), sum(Plans.export("bill", hall, scratch), "total_price"), 1e-6);
        assertEquals(Cli.metric(run, "cost.cables"), sum(Plans.export("cables", hall, scratch), "price"), 1e-6);
        double ends = 2 * (Plans.bill(hall, scratch).get("NDR transceiver, 50 m") / 2.0 * 9 + 40 * 5) + 58 * 3 * 5;
        assertEquals(
                128 * 10_200 + 8 * 900 + 48 * 750 + 5 * 250 + 1024 * 25 + 136 * 15 + ends,
                Cli.metric(run, "power.total"),
                1e-6);
        assertTrue(run.get("racks")
                .valueStream()
                .allMatch(rack -> rack.get("units").asDouble() <= 48
                        && rack.get("power").asDouble()
                                <= (rack.get("name").asText().startsWith("Rest")
                                        ? 15_000
                                        : rack.get("name").asText().startsWith("Leaves") ? 20_000 : 45_000)));
    }

    private static double sum(List<Map<String, String>> rows, String column) {
        return rows.stream()
                .mapToDouble(row -> Double.parseDouble(row.get(column)))
                .sum();
    }

    @Test
    void aLayoutWithoutPartsHasABillOfItsFittedPrices() throws IOException {
        Path model =
                Checkout.write(scratch.resolve("fly.fabric"), "fabric F { topology = slim_fly(5) } layout L on F {}");
        JsonNode run = Cli.runs(model).get(0);
        assertEquals(Cli.metric(run, "cost.total"), sum(Plans.export("bill", model, scratch), "total_price"), 1e-6);
        assertEquals(
                Cli.metric(run, "cable.cost") + Cli.metric(run, "hosts") * 40 * (0.5771 + 0.4079),
                Cli.metric(run, "cost.cables"),
                1e-3);
        assertEquals(Cli.metric(run, "switch.cost"), Cli.metric(run, "cost.switches"), 1e-3);
    }

    @Test
    void aFibreGetsTheCheapestTransceiversThatReach() throws IOException {
        String fibre = """
            cable Fibre { medium = fibre  lengths = [20 m: 20 $] }
            transceiver Near { rate = 200 Gbps  reach = 10 m  price = 1 $ }
            transceiver Slow { rate = 100 Gbps  reach = 99 m  price = 2 $ }
            transceiver Far { rate = 400 Gbps  reach = 20 m  price = 100 $ }
            transceiver Dear { rate = 200 Gbps  reach = 99 m  price = 101 $ }
            adapter Twin { ports = 2  rate = 200 Gbps  price = 7 $ }
            """;
        assertEquals(
                Map.of("Small", 3, "Twin", 8, "Copper, 1 m", 8, "Fibre, 20 m", 8, "Far", 16),
                Plans.bill(
                        Plans.tree(scratch, fibre, "", "rack A { row = 0  holds = [node, leaf] } rack B { row = 3 }"),
                        scratch));
    }

    @ParameterizedTest
    @CsvSource({"19, 4", "21, 0"})
    void aSplitterIsTakenIfItIsCheaper(int price, int splitters) throws IOException {
        Map<String, Integer> bill = Plans.bill(
                Plans.tree(scratch, SPLITTER.formatted(price), "hosts { width = 2 }", "rack All {}"), scratch);
        assertEquals(splitters, bill.getOrDefault("Split, 1 m", 0));
        assertEquals(16 - 2 * splitters, bill.get("Copper, 1 m"));
    }

    @Test
    void aDearSplitterIsTakenOnlyWhileSocketsAreShort() throws IOException {
        Path model = Plans.tree(
                scratch,
                SPLITTER.formatted(50) + " switch Seven { ports = 7  rate = 200 Gbps  price = 5 $ }",
                "hosts { width = 2 }",
                "rack All {}");
        assertEquals(Map.of("Seven", 2, "Small", 1, "Split, 1 m", 2, "Copper, 1 m", 12), Plans.bill(model, scratch));
        assertTrue(Plans.export("cables", model, scratch).stream()
                .anyMatch(row -> row.get("from_label").contains("leaf[0]:8 (socket 7)")));
    }

    @Test
    void whatNothingFitsIsNamedWithBothEndsAndTheDistance() {
        Cli.run("check", Plans.tree(scratch, "", "", "rack A { row = 0  holds = [node, leaf] } rack B { row = 20 }"))
                .failedWith(
                        1,
                        "no cable of `Stock` carries 200 Gbps over the 44 m from leaf[0]:5 in rack A to spine[0]:1 in rack B");
        Cli.run("check", Plans.tree(scratch, "adapter Old { rate = 100 Gbps  price = 1 $ }", "", "rack A {}"))
                .failedWith(1, "no adapter of `Stock` carries the 200 Gbps of node[0]");
        Cli.run("check", Plans.tree(scratch, "", "", "rack A {} switches { price = 3 $ }"))
                .failedWith(1, "`price` would have no effect");
    }

    @Test
    void namesStayTextInASpreadsheet() throws IOException {
        Path model = Plans.tree(scratch, """
            switch Formula { description = "=1+1"  ports = 8  rate = 200 Gbps  price = 1 $ }
            adapter Code { description = "1E5"  rate = 200 Gbps  price = 1 $ }
            """, "", "rack MAR1 {}");
        assertEquals(
                Set.of("'=1+1", "'1E5", "Copper, 1 m"),
                Plans.bill(model, scratch).keySet());
        assertEquals(Set.of("'MAR1"), Set.copyOf(Plans.racks(model, scratch).values()));
    }

    /** The dump is made from the list alone, as an installer would cable it. */
    @Test
    void diffVerifiesWhatAnInstallerHasLaid() throws IOException {
        Path model = Plans.tree(scratch, "", "", "rack A { holds = node } rack B {}");
        List<Map<String, String>> cables = Plans.export("cables", model, scratch);
        Cli.run("diff", model, dump(cables), "--layout", "Hall").succeeded();
        cables.get(0).put("from_port", "2");
        cables.get(1).put("from_port", "1");
        assertEquals(
                Set.of(cables.get(0).get("from_label"), cables.get(1).get("from_label")),
                Set.copyOf(Cli.run("diff", model, dump(cables), "--layout", "Hall", "--format", "json")
                        .json()
                        .findValuesAsText("label")));
    }

    private Path dump(List<Map<String, String>> cables) {
        Map<String, StringBuilder> nodes = new TreeMap<>();
        for (Map<String, String> cable : cables) {
            for (List<String> ends : List.of(List.of("from", "to"), List.of("to", "from"))) {
                nodes.computeIfAbsent(
                                cable.get(ends.get(0) + "_node"),
                                name -> new StringBuilder(
                                        (name.startsWith("node") ? "Hca 1" : "Switch 8") + " \"" + name + "\"\n"))
                        .append("[%s] \"%s\"[%s] # lid 0 4xHDR\n"
                                .formatted(
                                        cable.get(ends.get(0) + "_port"),
                                        cable.get(ends.get(1) + "_node"),
                                        cable.get(ends.get(1) + "_port")));
            }
        }
        return Checkout.write(scratch.resolve("found.net"), String.join("\n", nodes.values()));
    }
}
