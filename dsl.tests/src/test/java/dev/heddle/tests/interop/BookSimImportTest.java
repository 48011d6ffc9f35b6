package dev.heddle.tests.interop;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BookSimImportTest {
    private static final String MESH = "mesh8_dor_uniform";
    private static final String TORUS = "torus16_dor_uniform";
    private static final String TREE = "anynet_tree_uniform";

    @TempDir
    private Path scratch;

    private Cli anynet(String listing, String... overrides) {
        Path file = Checkout.write(scratch.resolve("listing.net"), listing);
        return BookSimCases.importCase(
                TREE,
                Stream.concat(Stream.of("network_file=" + file), Stream.of(overrides))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh8_dor_uniform      | injection_rate_uses_flits=0                  | param offered = 0.2
            mesh8_dor_uniform      | injection_rate_uses_flits=1                  | param offered = 0.05
            mesh8_dor_uniform      | classes=2 injection_rate={0.1,0.3}           | param offered1 = 0.3
            mesh8_dor_uniform      | st_prepare_delay=2                           | traversal_delay = 3 cycles
            mesh8_dor_uniform      | traffic=hotspot({0,5})                       | pattern = hotspot(0)
            mesh8_dor_uniform      | traffic=background({{0,5}})                  | pattern = background(0, 5)
            mesh8_dor_uniform      | injection_process=on_off({0.1,-1,0.025})     | on = 10 cycles, off = 10 cycles
            torus16_dor_uniform    | k=4                                          | latency = 2 cycles
            torus16_dor_uniform    | num_vcs=5                                    | share_middle = true
            torus16_adapt_uniform  | k=4                                          | routing = dimension_order_escape
            dragonfly2_min_uniform | num_vcs=8                                    | minimal(channels = 2)
            anynet_tree_uniform    | seed=3                                       | return_latency = 1 cycle
            """)
    void theImportKeepsBookSimsMeaning(String name, String overrides, String expected) {
        String model =
                BookSimCases.importCase(name, overrides.split(" ")).succeeded().out();
        assertTrue(model.contains(expected), model);
        Cli.run("check", Checkout.write(scratch.resolve("m.fabric"), model)).succeeded();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "priority=age",
                "noq=1",
                "hold_switch_for_packet=1",
                "priority=age",
                "sim_type=forever",
                "vc_allocator=wavefront",
                "sw_allocator=pim",
                "buffer_policy=shared",
                "output_buffer_size=4",
                "include_queuing=0",
                "vc_busy_when_full=1",
                "sw_allocator=separable_input_first(matrix)",
                "topology=qtree",
                "traffic=taper64",
                "routing_function=planar_adapt"
            })
    void aSettingThatIsNotModelledIsRefusedByName(String setting) {
        Cli imported = BookSimCases.importCase(MESH, setting);
        imported.failedWith(1, "does not model `" + setting.replace("=", " = ") + "`");
        assertEquals("", imported.out());
    }

    @Test
    void anObsoleteKeyGetsAWarningAndAnUnknownOneASuggestion() {
        assertTrue(BookSimCases.importCase(MESH, "limit=64")
                .succeeded()
                .err()
                .contains("warning[obsolete-setting]: `limit`"));
        BookSimCases.importCase(MESH, "num_vc=4").failedWith(1, "did you mean `num_vcs`?");
    }

    @Test
    void aFindingOfTheCatalogPointsIntoTheBookSimFile() {
        Cli.run(
                        "import",
                        "booksim",
                        Checkout.write(scratch.resolve("a.cfg"), "routing_function = dim_order;\nvc_buf_size = 0;"))
                .failedWith(1, "a.cfg:2:15");
        Cli.run("import", "booksim", Checkout.write(scratch.resolve("a.cfg"), "k = 4\nn = 2;"))
                .failedWith(1, "`;` is missing");
        Cli.run("import", "booksim", Checkout.write(scratch.resolve("a.cfg"), "k = 4;"))
                .failedWith(1, "`routing_function` is not set");
    }

    @Test
    void theWaysOfSavingAFileGiveTheSameModel() throws IOException {
        for (String name : List.of(TREE + ".cfg", "tree7.net")) {
            String clean = Files.readString(BookSimCases.FOLDER.resolve(name));
            Checkout.write(
                    scratch.resolve(name),
                    "\uFEFF\n"
                            + clean.replace(" ", " \t")
                                    .replace("\n", " \r\n\r\n")
                                    .replace("reference", "参考"));
        }
        assertEquals(
                BookSimCases.importCase(TREE).out(),
                Cli.run("import", "booksim", scratch.resolve(TREE + ".cfg"))
                        .succeeded()
                        .out());
    }

    // What follows are the inputs on which BookSim itself crashes or hangs.

    @ParameterizedTest
    @CsvSource({"vc_alloc_delay=2, 5", "sw_alloc_delay=2, 5", "st_final_delay=0, 3"})
    void delaysThatBookSimCannotRunGiveTheClosedForm(String delay, int perSwitch) {
        JsonNode run = BookSimCases.run(scratch, MESH, "k=4", "injection_rate=0.05", delay)
                .get(0);
        double zeroLoad = 3 + Cli.metric(run, "hops.mean") * (perSwitch + 1) - 1 + 3;
        assertEquals(zeroLoad + 0.5, Cli.metric(run, "latency.mean"), 0.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh8_dor_uniform     | link_failures=1          | does not model `link_failures = 1`
            torus16_dor_uniform   | link_failures=1          | does not model `link_failures = 1`
            torus16_dor_uniform   | routing_function=chaos   | does not model `routing_function = chaos`
            torus16_adapt_uniform | num_vcs=3                | needs 4 virtual channels
            mesh8_dor_uniform     | router=chaos             | does not model `router = chaos`
            mesh8_dor_uniform     | topology=tours           | did you mean `torus`?
            """)
    void whatCrashesBookSimGetsADiagnostic(String name, String setting, String message) {
        BookSimCases.importCase(name, setting).failedWith(1, message);
    }

    @Test
    void aTorusWithOneChannelIsWarnedOfAndDeadlocksUnderLoad() {
        assertTrue(BookSimCases.importCase(TORUS, "num_vcs=1").succeeded().err().contains("warning[credit-loop]"));
        assertEquals(
                "deadlock",
                BookSimCases.run(scratch, TORUS, "num_vcs=1", "injection_rate=0.5")
                        .at("/0/status")
                        .asText());
    }

    @Test
    void anAnynetMayBeCapitalisedAndCommented() {
        assertEquals(
                anynet("router 0 node 0 router 1 4\nnode 1 router 1")
                        .succeeded()
                        .out(),
                anynet("# two\nRouter 0 Node 0 Router 1 4 // slow\nNode 1 Router 1")
                        .out());
        anynet("router 0 node x\nrouter 1 host 1").failedWith(1, "listing.net:2:10");
        anynet("router 0 node 0 node 2").failedWith(1, "there is no node 1");
        anynet("router 0 node 0\nrouter 1 node 0").failedWith(1, "on router 0 already");
    }

    @Test
    void aRingOfSixDeadlocksAndTheCycleIsNamed() {
        String ring = IntStream.range(0, 6)
                .mapToObj(i -> "router %d node %d router %d".formatted(i, i, (i + 1) % 6))
                .collect(joining("\n"));
        Path model = Checkout.write(
                scratch.resolve("m.fabric"),
                anynet(ring, "num_vcs=1", "vc_buf_size=2", "packet_size=8", "injection_rate=0.5")
                        .succeeded()
                        .out());
        Cli.run("run", model).failedWith(1, "each of these channels waits for the next");
        assertEquals(6, Cli.runs(model).at("/0/deadlock").size());
    }

    @Test
    void bookSimsUgalDeadlocksOnAdversarialOverloadAndAFourthChannelCuresIt() {
        String imported = BookSimCases.importCase("dragonfly2_ugal_adversarial", "injection_rate=1.0", "max_samples=20")
                .succeeded()
                .out();
        assertEquals(
                "deadlock",
                Cli.runs(Checkout.write(scratch.resolve("m.fabric"), imported))
                        .at("/0/status")
                        .asText());
        assertEquals(
                "saturated",
                Cli.runs(Checkout.write(scratch.resolve("m.fabric"), imported.replace("channels = 3", "channels = 4")))
                        .at("/0/status")
                        .asText());
    }

    @Test
    void aNodesLinkTakesItsLatencyWithAWarning() {
        assertEquals(
                anynet("router 0 node 0 router 1 3\nrouter 1 node 1 router 0 3")
                        .succeeded()
                        .out(),
                anynet("router 0 node 0 1 router 1 3\nrouter 1 node 1 1 router 0 3")
                        .succeeded()
                        .out());
        Cli slow = anynet("router 0 node 0 5 node 1");
        slow.failedWith(0, "link node[0] -- router[0] { latency = 5 cycles }");
        slow.failedWith(0, "BookSim misreads");
    }

    @Test
    void keysMayBeCapitalisedAndCommentsStartWithAHash() {
        Function<String, Cli> imported =
                text -> Cli.run("import", "booksim", Checkout.write(scratch.resolve("typed.cfg"), text));
        assertEquals(
                imported.apply("topology = mesh; k = 3; routing_function = dor;")
                        .succeeded(),
                imported.apply("# maillé\nTOPOLOGY = mesh; K = 3; # small\nRouting_Function = dor;"));
    }

    @Test
    void eachMistakeIsNamedAndNoneThatFollowsFromIt() {
        Function<String, List<String>> places =
                text -> Cli.run("import", "booksim", Checkout.write(scratch.resolve("typed.cfg"), text))
                        .err()
                        .lines()
                        .filter(line -> line.contains("-->"))
                        .map(line -> line.replaceFirst(".*cfg:", ""))
                        .toList();
        assertEquals(List.of("1:12", "3:1"), places.apply("topology = mesh\nk = 3;\nn 2;"));
        assertEquals(List.of("2:1"), places.apply("topology = mesh;\nrouting_functon = dor;"));
    }
}
