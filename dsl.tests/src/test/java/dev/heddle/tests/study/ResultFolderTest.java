package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.heddle.study.folder.ResultFolder;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleStudies;
import dev.heddle.tests.support.Shell;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class ResultFolderTest {
    @TempDir
    private Path scratch;

    private Path out;

    @BeforeEach
    void name() {
        out = scratch.resolve("out");
    }

    private static List<Map<String, String>> csv(Path file) throws IOException {
        return new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(file.toFile())
                .readAll();
    }

    @Test
    void theTablesHoldTheFiguresOfTheJson() throws IOException {
        Path model = SampleStudies.curve(scratch, 3, 500);
        Cli run = Cli.run("run", model, "--format", "json", "--out", out).succeeded();
        assertEquals(run.out(), Files.readString(out.resolve("results.json")));
        assertEquals(Cli.untimed(Cli.runs(model)), Cli.untimed(run.json().get("runs")));
        List<Map<String, String>> rows = csv(out.resolve("results.csv"));
        assertEquals(30, rows.size());
        for (int i = 0; i < rows.size(); i++) {
            JsonNode stored = run.json().get("runs").get(i);
            assertEquals(stored.at("/params/offered").asText(), rows.get(i).get("param.offered"));
            assertEquals(
                    Cli.metric(stored, "latency.mean"),
                    Double.parseDouble(rows.get(i).get("latency.mean")));
        }
        double[] samples = rows.stream()
                .limit(3)
                .mapToDouble(row -> Double.parseDouble(row.get("accepted")))
                .toArray();
        double mean = DoubleStream.of(samples).sum() / 3;
        double margin = 4.30265
                * Math.sqrt(DoubleStream.of(samples)
                                .map(x -> (x - mean) * (x - mean))
                                .sum()
                        / 2
                        / 3);
        Map<String, String> summary = csv(out.resolve("summary.csv")).get(0);
        assertEquals(mean, Double.parseDouble(summary.get("accepted")), 1e-12);
        assertEquals(margin, Double.parseDouble(summary.get("accepted:ci95")), 1e-7);
        assertEquals(margin, run.json().at("/points/0/metrics/accepted/ci95").asDouble(), 1e-7);
        assertTrue(Cli.run("run", model, "--out", out).out().contains(" ± "));
    }

    @Test
    void runningAgainDoesOnlyWhatIsMissingDamagedOrChanged() throws IOException {
        Cli.run("run", SampleStudies.curve(scratch, 1, 300), "--out", out).succeeded();
        List<Path> files = SampleStudies.finished(out);
        String kept = Files.readString(files.get(2));
        Files.delete(files.get(0));
        Checkout.write(files.get(1), "{\"format_version\": 1, \"ru");
        Cli report = Cli.run("report", out);
        report.failedWith(0, "has a damaged result in results/" + files.get(1).getFileName());
        report.failedWith(0, "2 of 10 runs not finished; the same `heddle run` completes the study");
        assertEquals(8, csv(out.resolve("results.csv")).size());
        Cli.run("run", SampleStudies.curve(scratch, 2, 300), "--out", out).failedWith(0, "8 of 20 runs already in");
        assertEquals(kept, Files.readString(files.get(2)), "its timing shows that it was not run again");
        Cli.run("run", SampleStudies.curve(scratch, 1, 301), "--set", "offered=0.1", "--out", out)
                .succeeded();
        assertEquals(
                List.of(1, 1, 21),
                List.of(
                        csv(out.resolve("results.csv")).size(),
                        Checkout.list(out.resolve("configurations"), ".json").size(),
                        SampleStudies.finished(out).size()));
    }

    @Test
    void reportRebuildsWhatRunWroteAndShowsWhatIsUnfinished() throws IOException {
        Cli.run("run", SampleStudies.curve(scratch, 1, 300), "--out", out).succeeded();
        Map<String, String> whole = SampleStudies.contents(out);
        for (String file : List.of("report.html", "results.csv", "results.json")) {
            Files.delete(out.resolve(file));
        }
        Cli.run("report", out).succeeded();
        assertTrue(whole.equals(SampleStudies.contents(out)));
        Files.delete(SampleStudies.finished(out).get(0));
        Cli.run("report", out).failedWith(0, "1 of 10 runs not finished");
        assertTrue(Files.readString(out.resolve("report.html")).contains("Incomplete: 1 of 10"));
        Cli.run("report", out.resolve("results")).failedWith(2, "holds no results");
    }

    @Test
    void aFolderOfAnEarlierReleaseOpensWhole() throws IOException {
        Path released = Checkout.RESOURCES.resolve("released/format-1-folder");
        for (String file : SampleStudies.contents(released).keySet()) {
            Checkout.write(out.resolve(file), Files.readString(released.resolve(file)));
        }
        Cli.run("report", out).succeeded();
        assertEquals(Files.readString(released.resolve("results.json")), Files.readString(out.resolve("results.json")));
        assertEquals(
                Json.read(Files.readString(out.resolve("results.json")))
                        .at("/runs/1/metrics/latency.mean")
                        .asDouble(),
                Double.parseDouble(csv(out.resolve("results.csv")).get(1).get("latency.mean")));
        assertTrue(Files.readString(out.resolve("report.html")).contains("Mean latency against load"));
    }

    @Test
    void formulasStayText() throws IOException {
        String configuration =
                Files.readString(Checkout.RESOURCES.resolve("released/format-1-folder/configurations/Curve-001.json"));
        Cli.run(
                        "run",
                        Checkout.write(
                                scratch.resolve("c.json"),
                                configuration.replace(
                                        "\"params\": {",
                                        "\"params\": {\"a\": \"=SUM(1,2)\", \"b\": {\"$text\": \"@x\"}, \"c\": -2,")),
                        "--out",
                        out)
                .succeeded();
        for (String table : List.of("results.csv", "summary.csv")) {
            Map<String, String> row = csv(out.resolve(table)).get(0);
            assertEquals(
                    List.of("'=SUM(1,2)", "'\"@x\"", "-2"),
                    Stream.of("a", "b", "c")
                            .map(param -> row.get("param." + param))
                            .toList());
        }
    }

    @Test
    void aStudyKilledAtRandomMomentsEndsAsAnUndisturbedOne() throws Exception {
        Path model = SampleStudies.curve(scratch, 20, Checkout.effort(1000, 3000));
        Cli.run("run", model, "--out", scratch.resolve("undisturbed")).succeeded();
        SplittableRandom random = new SplittableRandom(8);
        List<Callable<Boolean>> moments =
                new ArrayList<>(List.of(() -> Files.exists(out.resolve("configurations/Curve-020.json"))));
        random.ints(Checkout.effort(1, 3), 1, 150)
                .sorted()
                .forEach(runs -> moments.add(() -> SampleStudies.finished(out).size() >= runs));
        moments.add(() -> Files.exists(out.resolve("results.json")));
        for (Callable<Boolean> moment : moments) {
            Process process = new Shell(scratch)
                    .prepare(Checkout.LAUNCHER, "run", model, "--out", out)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            SampleStudies.await(process, moment);
            Thread.sleep(random.nextInt(20));
            assertEquals(137, process.destroyForcibly().waitFor());
        }
        Cli.run("run", model, "--out", out).failedWith(0, "200 of 200 runs already");
        SampleStudies.assertSame(scratch.resolve("undisturbed"), out);
    }

    @Test
    void aSecondProcessIsRefusedAndDamagesNothing() throws IOException, InterruptedException {
        Path model = SampleStudies.curve(scratch, 1, 300);
        Cli.run("run", model, "--out", out).succeeded();
        Map<String, String> before = SampleStudies.contents(out);
        try (ResultFolder held = ResultFolder.open(out)) {
            Cli.run("report", held.path()).failedWith(2, "is in use by another heddle");
            new Shell(scratch)
                    .run(Checkout.LAUNCHER, "run", model, "--set", "offered=0.3", "--out", out)
                    .failedWith(2, "is in use by another heddle");
        }
        assertTrue(before.equals(SampleStudies.contents(out)));
    }

    /** On a file system of its own, which fills among the results and then at the report. */
    @Test
    void aFullDiskGivesAClearErrorAndDamagesNothing() throws IOException, InterruptedException {
        Checkout.requireStrictBuild();
        Path model = SampleStudies.curve(scratch, 2, 300);
        Cli.run("run", model, "--out", scratch.resolve("undisturbed")).succeeded();
        Cli run = new Shell(scratch)
                .run(Checkout.program("unshare"), "-rm", "sh", "-c", """
            mkdir disk && mount -t tmpfs none disk || exit
            for size in 150k 700k 9m; do
              mount -o remount,size=$size disk
              "$0" run curve.fabric --out disk >/dev/null
              echo "$? $(find disk -name '*.part' | wc -l)"
            done
            cp -r disk out
            """, Checkout.LAUNCHER)
                .succeeded();
        assertEquals("2 0\n2 0\n0 0\n", run.out());
        assertTrue(
                run.err()
                        .matches(
                                "(?s)error: cannot write disk/results/\\S+ No space left on device\n.*error: cannot write disk/report.html: No space.*"),
                run.err());
        SampleStudies.assertSame(scratch.resolve("undisturbed"), out);
    }

    @Test
    void aResultThatWasCopiedOverAnotherIsComputedAgain() throws IOException {
        Path model = SampleStudies.curve(scratch, 1, 300);
        Cli.run("run", model, "--out", out).succeeded();
        Map<String, String> whole = SampleStudies.contents(out);
        List<Path> files = SampleStudies.finished(out);
        Files.copy(files.get(0), files.get(1), StandardCopyOption.REPLACE_EXISTING);
        Cli.run("report", out).failedWith(0, "has another run's result");
        Cli.run("run", model, "--out", out).failedWith(0, "9 of 10 runs already");
        assertTrue(whole.equals(SampleStudies.contents(out)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "manifest.json",
                "results.json",
                "results.csv",
                "summary.csv",
                "report.html",
                "configurations/Curve-001.json"
            })
    void noFileOfAUsersIsReplaced(String name) throws IOException {
        Path model = SampleStudies.curve(scratch, 1, 100);
        for (boolean holdsResults : List.of(false, true)) {
            Path own = Checkout.write(out.resolve(name), "{\"study\": \"mine\"}");
            Cli.run("run", model, "--out", out).failedWith(2, "Heddle did not write " + own);
            assertEquals(
                    List.of("{\"study\": \"mine\"}", holdsResults),
                    List.of(Files.readString(own), Files.exists(out.resolve("results"))));
            Files.delete(own);
            Cli.run("run", model, "--out", out).succeeded();
        }
    }

    @Test
    void resumingDoesNotSearchAgain() throws IOException {
        Path model = Checkout.write(scratch.resolve("m.fabric"), """
        fabric F { topology = symmetric(switches = 16, degree = 4, groups = 4, iterations = 500) }
        layout L on F { placement = optimised(iterations = 500) }
        experiment E on F { traffic T { load = 0.1 }  measure = 100 cycles }""");
        Cli first = Cli.run("run", model, "--out", out);
        first.failedWith(0, "2 searches: 100%");
        Cli again = Cli.run("run", model, "--out", out);
        assertEquals(
                List.of(first.out(), "2 of 2 runs already in " + out),
                List.of(again.out(), again.err().lines().findFirst().orElseThrow()));
        Checkout.write(Checkout.list(out.resolve("searches"), ".json").get(0), "{\"format_version\": 1}");
        Cli.run("run", model, "--out", out).failedWith(0, "1 search: 100%");
    }

    /** The folder has a manifest, and a run of each routing. This release corrects the default bias of `ugal`. */
    @Test
    void aReleasedFolderOpensWholeAndOnlyCorrectedRunsAreRepeated() throws IOException {
        Path released = Checkout.RESOURCES.resolve("released/format-1-study");
        for (String file : SampleStudies.contents(released).keySet()) {
            Checkout.write(out.resolve(file), Files.readString(released.resolve(file)));
        }
        Cli.run("report", out).succeeded();
        assertEquals(Files.readString(released.resolve("summary.csv")), Files.readString(out.resolve("summary.csv")));
        Cli.run("run", out.resolve("routings.fabric"), "--out", out).failedWith(0, "1 of 2 runs already");
        assertEquals(1, Checkout.list(out.resolve("results"), ".outdated").size());
    }
}
