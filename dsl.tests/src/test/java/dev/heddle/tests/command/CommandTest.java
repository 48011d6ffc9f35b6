package dev.heddle.tests.command;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.cli.Heddle;
import dev.heddle.cli.terminal.Terminal;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.Shell;
import dev.heddle.value.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
    private static final String MODEL = """
            param offered = 0.1
            param limit = 40 cycles
            fabric Small { topology = torus(4, 4) }
            experiment Curve on Small {
              traffic Main { load = offered  packet = 2 flits }
              sweep offered = [0.1, 0.2, 0.3]
              warmup = 200 cycles
              measure = 1000 cycles
              expect latency.mean < limit
            }
            experiment Idle on Small { traffic None { load = 0 } measure = 10 cycles }
            """;

    @TempDir
    private Path scratch;

    private Path model;

    @BeforeEach
    void writeModel() {
        model = Checkout.write(scratch.resolve("a model.fabric"), MODEL);
    }

    @Test
    void resultsAreTheSameOnAnyNumberOfThreads() {
        JsonNode one = Cli.untimed(Cli.runs(model, "--threads", 1));
        assertEquals(List.of("Curve", "Curve", "Curve", "Idle"), one.findValuesAsText("study"));
        assertEquals(one, Cli.untimed(Cli.runs(model, "--threads", 4)));
    }

    @Test
    void aResultNamesItsRun() {
        JsonNode results = Cli.run("run", model, "--format", "json", "--set", "offered=0.25", "--study", "Curve")
                .succeeded()
                .json();
        JsonNode run = results.at("/runs/0");
        assertEquals(
                List.of("1", "1", "0.25", "40 cycles", "1", "ok", "cycles", "true"),
                List.of(
                        results.get("format_version").asText(),
                        "" + results.get("runs").size(),
                        run.at("/params/offered").asText(),
                        run.at("/params/limit").asText(),
                        run.get("seed").asText(),
                        run.get("status").asText(),
                        run.get("time_unit").asText(),
                        run.at("/expectations/0/passed").asText()));
        assertEquals(
                "heddle " + run.get("version").asText(),
                Cli.run("--version").out().strip());
        assertEquals(
                4,
                Set.copyOf(Cli.runs(model).findValuesAsText("configuration_hash"))
                        .size());
    }

    @Test
    void aGeneratedConfigurationRunsToTheSameResult() throws IOException {
        Checkout.write(scratch.resolve("t.csv"), "0,0,5,3\n");
        Checkout.write(model, MODEL + "experiment Replay on Small { traffic T { trace = \"t.csv\" } }");
        JsonNode direct = Cli.untimed(Cli.runs(model));
        List<Path> files = Cli.run("generate", model, "--out", scratch.resolve("out"))
                .succeeded()
                .out()
                .lines()
                .map(Path::of)
                .toList();
        Files.delete(scratch.resolve("t.csv"));
        assertEquals(
                direct.valueStream().toList(),
                files.stream().map(file -> Cli.untimed(Cli.runs(file)).get(0)).toList());
    }

    @TestFactory
    Stream<DynamicTest> configurationsOfEveryReleasedFormatStillRun() {
        return Checkout.list(Checkout.RESOURCES.resolve("released"), ".json").stream()
                .map(file -> DynamicTest.dynamicTest(
                        file.getFileName().toString(),
                        () -> assertEquals(
                                "ok",
                                Cli.run("run", file, "--format", "json")
                                        .succeeded()
                                        .json()
                                        .at("/runs/0/status")
                                        .asText())));
    }

    @Test
    void aDamagedOrNewerConfigurationIsRefused() throws IOException {
        Path file = Path.of(Cli.run("generate", model, "--out", scratch)
                .out()
                .lines()
                .findFirst()
                .orElseThrow());
        String json = Files.readString(file);
        Cli.run("run", Checkout.write(file, json.replace("\"format_version\": 1", "\"format_version\": 99")))
                .failedWith(1, "use a newer release");
        Cli.run("run", Checkout.write(file, json.replace("\"8 flits\"", "8")))
                .failedWith(1, "fabric.settings.switches.buffer");
        Cli.run("run", Checkout.write(file, json.substring(0, 200))).failedWith(1, "not valid JSON at line");
        Cli.run("run", Checkout.write(file, "")).failedWith(1, "no configuration");
    }

    @Test
    void generateRefusesToMixSweeps() {
        Cli.run("generate", model, "--out", scratch).succeeded();
        Cli.run("generate", model, "--set", "offered=0.1", "--out", scratch)
                .failedWith(2, "Curve-002.json is left from a different sweep");
    }

    @Test
    void aFailedExpectationFailsTheRunAndMissingSamplesNeverPass() {
        Cli.run("run", model, "--set", "limit=5 cycles")
                .failedWith(1, "FAILS at offered = 0.2: expect latency.mean < limit, but it is ");
        Cli.run("run", model, "--set", "offered=0").failedWith(1, "there is no value");
    }

    @Test
    void aSaturatedRunSaysSoAndSucceeds() {
        assertTrue(Cli.run("run", model, "--set", "offered=1", "--set", "limit=1e6 cycles")
                .succeeded()
                .out()
                .contains("saturated"));
    }

    @Test
    void wrongUsageAndUnreadableFilesGiveStatusTwo() {
        Cli.run("run", model, "--set", "ofered=1").failedWith(2, "did you mean `offered`?");
        Cli.run("run", model, "--set", "offered=1", "--set", "offered=1").failedWith(2, "set twice");
        Cli.run("run", model, "--set", "offered").failedWith(2, "NAME=VALUE");
        Cli.run("run", model, "--study", "Curv").failedWith(2, "did you mean `Curve`?");
        Cli.run("run", model, "--threads", 0).failedWith(2, "at least 1");
        Cli.run("run", scratch.resolve("nowhere.fabric")).failedWith(2, "no such file");
        Cli.run("generate", model, "--out", model).failedWith(2, "in the way");
        Cli.run("descrbe").failedWith(2, "did you mean `describe`?");
        Cli.run().failedWith(2, "Usage");
    }

    @Test
    void aBadValueOnTheCommandLineIsAFinding() {
        Cli.run("run", model, "--set", "limit=40").failedWith(1, "needs a unit");
        Cli.run("run", model, "--set", "offered=0,1").failedWith(1, "holds no comma");
    }

    @Test
    void describePrintsTheFiguresOfEachFabric() throws IOException {
        assertEquals(
                Json.read("""
                {"format_version": 1, "fabrics": [{"name": "Small", "metrics":
                  {"switches": 16, "hosts": 16, "endpoints": 16, "links": 32, "host_links": 16, "diameter": 4, "diameter.bound": 2,
                   "aspl": %s, "aspl.bound": %s, "bisection": 8.0, "oversubscription": 0.25}}]}
                """.formatted(32.0 / 15, 26.0 / 15)),
                ((ObjectNode) Cli.run("describe", model, "--format", "json")
                                .succeeded()
                                .json())
                        .without("experiments"));
    }

    @Test
    void checkFailsOnAWarningOnlyWhenAsked() {
        Checkout.write(scratch.resolve("deeper/other.fabric"), "fabric F {\n  switch s host h }");
        JsonNode found =
                Cli.run("check", scratch, "--format", "json").succeeded().json().at("/diagnostics/0");
        assertEquals(
                "partition warning 1 8",
                Stream.of("rule", "severity", "line", "column")
                        .map(field -> found.get(field).asText())
                        .collect(joining(" ")));
        Cli.run("check", scratch, "--fail-on", "warning").failedWith(1, "2 files checked: 0 errors, 1 warning");
    }

    @Test
    void aScreenGetsAProgressBarAndColourUnlessThatIsUnwanted() {
        for (boolean colour : List.of(true, false)) {
            StringWriter out = new StringWriter();
            StringWriter err = new StringWriter();
            Heddle.execute(
                    new Terminal(new PrintWriter(out), new PrintWriter(err), true, true, colour),
                    "run",
                    model.toString());
            assertTrue(err.toString().contains("4 runs 100%"), err.toString());
            assertEquals(colour, out.toString().contains("\u001b["));
        }
        assertEquals("", Cli.run("run", model).err());
    }

    @Test
    void onRequestCheckTriesEachLinksFailure(@TempDir Path folder) {
        Function<String, Path> model =
                fabric -> Checkout.write(folder.resolve("m.fabric"), "fabric F { " + fabric + " }");
        Cli.run("check", "--fail-on", "warning", model.apply("topology = mesh(4)"))
                .succeeded();
        Cli.run("check", "--each-link-failure", "--fail-on", "warning", model.apply("topology = torus(4)"))
                .succeeded();
        Cli.run("check", "--each-link-failure", model.apply("topology = mesh(4)"))
                .failedWith(0, "3 of the 3 links");
        Cli.run("check", "--each-link-failure", model.apply("topology = torus(4)  routing = dimension_order"))
                .failedWith(0, "cannot avoid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        rnu                | there is no command `rnu`; did you mean `run`?
        run                | missing required parameter: `FILE`; see `heddle run --help`
        run a b            | `b` is one argument too many; see `heddle run --help`
        run a --thread 2   | there is no option `--thread`; did you mean `--threads`?
        run a --format xml | invalid value for option `--format`: expected one of text, json, junit, but was `xml`; see `heddle run --help`
        run a --threads 0  | --threads must be at least 1""")
    void everyUsageErrorIsOneLine(String line, String message) {
        Cli run = Cli.run((Object[]) line.split(" "));
        assertEquals(
                List.of(2, "", "error: " + message),
                List.of(run.status(), run.out(), run.err().strip()));
    }

    @Test
    void aClosedPipeIsSilentAndAFullDeviceIsNot(@TempDir Path folder) throws IOException, InterruptedException {
        Checkout.require(Checkout.ROOT.resolve("cli/target/heddle.jar"));
        Shell shell = new Shell(folder);
        assertEquals(
                "",
                shell.run(Checkout.program("sh"), "-c", "\"$0\" explain torus | true", Checkout.LAUNCHER)
                        .err());
        shell.run(
                        "sh",
                        "-c",
                        "\"$0\" explain torus > \"$1\"",
                        Checkout.LAUNCHER,
                        Checkout.require(Path.of("/dev/full")))
                .failedWith(2, "cannot write to the standard output");
    }
}
