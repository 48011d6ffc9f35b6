package dev.heddle.tests.language;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.validation.ModelAnalysis;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.topology.Network;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.IGrammarAccess;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguageTest {
    private static final String MESH = "fabric F { topology = mesh(2, 2) }\n";

    @TempDir
    private Path scratch;

    private Path model(String text) {
        return Checkout.write(scratch.resolve("model.fabric"), text);
    }

    /** The params of each run. */
    private List<String> points(String text, String... assignments) throws IOException {
        ModelFile file = ModelFile.load(model(text));
        Stream.of(assignments)
                .forEach(assignment ->
                        file.set(assignment.split("=", 2)[0], assignment.split("=", 2)[1]));
        ModelAnalysis analysis = file.analyze(new Planner());
        assertFalse(analysis.hasErrors(), () -> analysis.diagnostics().toString());
        return analysis.configurations().stream()
                .flatMap(point -> point.runs().stream())
                .map(run -> run.params().stream()
                        .map(param -> param.value().toString())
                        .collect(joining(" ")))
                .toList();
    }

    private static String study(String statements) {
        return MESH + "experiment E on F { traffic T { load = 0.1 } " + statements + " }";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 + 2 * 3 - 4 / 8                    | 6.5
            -(1 + 2) * 2                         | -6
            1e-3 + 1.5E2                         | 150.001
            100Gbps * 1us                        | 12500 B
            4 * 1 packets                        | 4 packets
            0.1..0.5 step 0.1                    | 0.1; 0.2; 0.3; 0.4; 0.5
            0.02..0.2 step 0.07                  | 0.02; 0.09; 0.16
            3..1 step -1                         | 3; 2; 1
            1 us..2 us step 500 ns               | 1 us; 1.5 us; 2 us
            [0..2, 8,]                           | 0; 1; 2; 8
            [[1, 2], 50%, true, "a", Bulk: 128]  | [1, 2]; 50%; true; "a"; Bulk: 128
            [f, f(), f(1, step = n[1..3, 7])]    | f; f; f(1, step = n[1..3, 7])
            sizes[1] / 2                         | 4 flits
            """)
    void expressionsEvaluateExactly(String expression, String values) throws IOException {
        assertEquals(
                List.of(values.split("; ")),
                points("param x = 0 param sizes = [2 flits, 8 flits]\n" + study("sweep x = " + expression)));
    }

    @Test
    void sweepsMultiplyWithTheFirstSlowestAndMayReadEarlierOnes() throws IOException {
        assertEquals(
                List.of("1 1", "1 2", "2 2", "2 4"),
                points("param a = 0 param b = 0\n" + study("sweep a = 1..2 sweep b = [a, 2 * a]")));
    }

    @Test
    void setReplacesAValueAndItsSweep() throws IOException {
        String text = "param a = 1 param b = 2 param c = 30\n" + study("sweep a = 1..2 sweep b = 3..4 seed = a + b");
        assertEquals(
                List.of("3 31 30", "4 31 30").stream()
                        .map(point -> Set.of(point.split(" ")))
                        .toList(),
                points(text, "a=c + 1").stream()
                        .map(point -> Set.of(point.split(" ")))
                        .toList());
    }

    @Test
    void repeatRunsTheSameSeedsAtEveryPoint() {
        JsonNode runs = Cli.runs(model(
                "param m = 1 cycle\n" + study("sweep m = [10 cycles, 20 cycles] measure = m seed = 7 repeat = 2")));
        assertEquals(
                List.of("10 cycles 7", "10 cycles 8", "20 cycles 7", "20 cycles 8"),
                runs.valueStream()
                        .map(run -> run.at("/params/m").asText() + " " + run.get("seed"))
                        .toList());
    }

    @Test
    void everyKeywordIsAlsoAName() throws IOException {
        Set<String> keywords = GrammarUtil.getAllKeywords(HeddleStandaloneSetup.injector()
                .getInstance(IGrammarAccess.class)
                .getGrammar());
        for (String word :
                keywords.stream().filter(keyword -> keyword.matches("[a-z_]+")).toList()) {
            String text = """
                    param @ = 0.1
                    fabric @ { switch s host @[2] for i in 0..1 { link @[i] -- s } }
                    experiment @ on @ { traffic @ { load = @ } sweep @ = [0.2] expect @.accepted < @ }
                    """;
            assertEquals(List.of("0.2"), points(text.replace("@", word)), word);
        }
    }

    @Test
    void importsAreRelativeTransitiveAndMayBeCyclicOrEmpty() throws IOException {
        Checkout.write(
                scratch.resolve("lib/net.fabric"),
                "import \"more/size.fabric\" import \"../model.fabric\"\n"
                        + study("").replace("(2, 2)", "(size)"));
        Checkout.write(
                scratch.resolve("lib/more/size.fabric"),
                "import \"empty.fabric\" param size = 5 param packets = \"t.csv\"");
        Checkout.write(scratch.resolve("lib/more/empty.fabric"), "");
        Checkout.write(scratch.resolve("lib/more/t.csv"), "0,0,2,1\n");
        JsonNode runs = Cli.runs(model(
                "import \"lib/net.fabric\" experiment Own on F { traffic T { trace = packets } sweep size = 3..4 }"));
        assertEquals(List.of("Own", "Own"), runs.findValuesAsText("study"), "an imported file's studies are not run");
        assertEquals(3, Cli.metric(runs.get(0), "hops.mean"));
    }

    @Test
    void anErrorInAnImportedFileIsReportedThere() {
        Checkout.write(scratch.resolve("net.fabric"), "\nfabric F { topology = mesh(1) }");
        Cli.run("check", model("import \"net.fabric\"")).failedWith(1, "net.fabric:2:28");
    }

    @Test
    void aTriangularLoopWiresACliqueAndPinnedPortsGoFirst() throws IOException {
        String text = """
                fabric F {
                  switch s[4] { ports = 5 }
                  host h
                  for i in 0..3, j in i + 1..3 { link s[i] -- s[j] }
                  link h:1 -- s[0]:2
                }
                """;
        Planner planner = new Planner();
        Network network = planner.fabric(
                        ModelFile.load(model(text)).analyze(planner).fabrics().get(0), ProblemSite.root())
                .network();
        assertEquals(6, network.switchLinks());
        assertEquals(
                List.of("s[0]:1 -> s[1]", "s[0]:2 -> h", "s[0]:3 -> s[2]", "s[0]:4 -> s[3]"),
                IntStream.range(0, 4).mapToObj(network::linkName).toList());
    }

    @Test
    void theWaysOfSavingAFileGiveTheSameConfigurations() throws IOException {
        String clean = Files.readString(Checkout.example("wired"));
        List<Configuration> expected =
                ModelFile.load(model(clean)).analyze(new Planner()).configurations();
        assertFalse(expected.isEmpty());
        for (String saved : List.of(
                "\uFEFF" + clean.replace("\n", "\r\n"),
                clean.replace("\n", "\r"),
                clean.replace("  ", "\t").replace("\n", " \n\n"),
                clean.replace(" = ", "\u00A0=\u00A0"),
                "/* 网络 */ // сеть\n" + clean.strip() + " // 😀")) {
            assertEquals(
                    expected,
                    ModelFile.load(model(saved)).analyze(new Planner()).configurations());
        }
        Cli.run("check", Files.write(scratch.resolve("wide.fabric"), clean.getBytes(StandardCharsets.UTF_16)))
                .failedWith(2, "not UTF-8");
    }

    @Test
    void inputThatWouldExplodeIsRefused() {
        String doubling = IntStream.range(0, 60)
                .mapToObj(i -> "param p%d = [p%d, p%d]".formatted(i + 1, i, i))
                .collect(joining("\n", "param p0 = 1\n", ""));
        String chain = IntStream.range(0, 5000)
                .mapToObj(i -> "param p%d = p%d".formatted(i, i + 1))
                .collect(joining("\n"));
        for (String text : List.of(
                doubling, chain, "param x = 1..1e20", "param x = 1e999999999", "param x = " + "[".repeat(100_000))) {
            Cli.run("check", model(text)).failedWith(1, "limit-exceeded");
        }
        Cli.run("check", model("param x = 1" + " + 1".repeat(20_000))).succeeded();
    }

    @TestFactory
    Stream<DynamicTest> aDamagedExampleGetsDiagnosticsAndNeverAFault() {
        return Checkout.examples().stream()
                .map(example -> DynamicTest.dynamicTest(example.getFileName().toString(), () -> {
                    List<String> tokens = List.of(
                            Files.readString(example).replaceAll("//.*", "").split("(?<=\\W)(?=\\S)|(?=[^\\w\\s])"));
                    Random random = new Random(1);
                    for (int i = 0; i < Integer.getInteger("heddle.mutations", Checkout.effort(8, 60)); i++) {
                        List<String> damaged = new ArrayList<>(
                                i % 4 == 0 ? tokens.subList(0, 1 + random.nextInt(tokens.size())) : tokens);
                        damaged.set(
                                random.nextInt(damaged.size()),
                                i % 4 == 1 ? "" : tokens.get(random.nextInt(tokens.size())));
                        Cli check = Cli.run("check", "--debug", model(String.join("", damaged)));
                        assertNotEquals(2, check.status(), () -> String.join("", damaged) + check.err());
                    }
                }));
    }
}
