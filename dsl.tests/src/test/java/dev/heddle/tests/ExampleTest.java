package dev.heddle.tests;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
    @TestFactory
    Stream<DynamicTest> everyExampleRunsAndKeepsItsExpectations() {
        return Checkout.list(Checkout.ROOT.resolve("examples"), ".fabric").stream()
                .map(example -> DynamicTest.dynamicTest(example.getFileName().toString(), () -> {
                    String warnings = Cli.run("run", example).succeeded().err();
                    assertEquals(
                            example.endsWith("substation.fabric") ? List.of("warning[link-overload]") : List.of(),
                            warnings.lines()
                                    .filter(line -> line.startsWith("warning"))
                                    .map(line -> line.split(":", 2)[0])
                                    .toList());
                }));
    }

    @Test
    void theTorusOfTheSpecificationRunsAsWritten() {
        JsonNode runs = Cli.run("run", Checkout.shared("models/torus.fabric"), "--format", "json")
                .succeeded()
                .json()
                .get("runs");
        assertEquals(
                List.of("0.02", "0.07", "0.12", "0.17", "0.22", "0.27"),
                runs.valueStream()
                        .map(run -> run.at("/params/offered").asText())
                        .toList());
        assertEquals(60.57, Cli.metric(runs.get(2), "latency.mean"), 0.03 * 60.57);
    }

    @Test
    void inTheSubstationBorrowingHelpsTheBurstsAndSparesTheTrips() {
        JsonNode runs = Cli.run("run", Checkout.shared("models/substation.fabric"), "--format", "json")
                .succeeded()
                .json()
                .get("runs");
        assertTrue(
                Cli.metric(runs.get(2), "Phasors.latency.mean") < Cli.metric(runs.get(0), "Phasors.latency.mean") / 2);
        assertEquals(List.of("true", "true", "true"), runs.findValuesAsText("passed"));
        assertEquals(0, Cli.metric(runs.get(0), "lane.Telemetry.borrows"));
        assertEquals(
                Cli.metric(runs.get(2), "Phasors.latency.mean"), Cli.metric(runs.get(2), "level.Phasor.latency.mean"));
        JsonNode thresholds = runs.get(2).get("series").get("lane.Telemetry.threshold");
        assertEquals(8, thresholds.get(0).get(1).asInt());
        assertTrue(thresholds.size() > 1);
    }

    @Test
    void theLaneQueueOfTheSpecificationRunsAsWritten() {
        JsonNode runs = Cli.run("run", Checkout.shared("models/lane_queue.fabric"), "--format", "json")
                .succeeded()
                .json()
                .get("runs");
        assertEquals(15, runs.size());
        assertEquals(3.951856, Cli.metric(runs.get(2), "queue.mean"), 1e-6);
        assertEquals(
                List.of(false, true, false),
                Stream.of(2, 7, 12).map(run -> runs.get(run).has("approximate")).toList());
    }

    @Test
    void describeShowsEachLevelsShareAndWorstWait() {
        JsonNode fabric = Cli.run("describe", Checkout.ROOT.resolve("examples/substation.fabric"), "--format", "json")
                .succeeded()
                .json()
                .at("/fabrics/0");
        assertEquals(
                1.0 / 6,
                Cli.metric(fabric, "level.Phasor.share"),
                1e-9,
                "one packet in six, whatever the weights' ratio");
        assertEquals(5 * 329.76, Cli.metric(fabric, "level.Phasor.wait.max"), 1e-6);
    }

    /** So that `expect` takes exactly the names that a run reports. */
    @Test
    void everyReportedMetricCanBeExpected(@TempDir Path scratch) throws IOException {
        String model = Files.readString(Checkout.ROOT.resolve("examples/reservations.fabric"))
                .replaceAll("expect .*", "");
        JsonNode metrics =
                Cli.runs(Checkout.write(scratch.resolve("m.fabric"), model)).at("/0/metrics");
        String claims = metrics.propertyStream()
                .map(metric -> "expect %s / %s > 0\n".formatted(metric.getKey(), metric.getKey()))
                .collect(joining());
        Cli.run("check", Checkout.write(scratch.resolve("m.fabric"), model.replace("measure =", claims + "measure =")))
                .succeeded();
    }

    @Test
    void theTutorialRunsAsItSays(@TempDir Path folder) throws IOException {
        List<String> steps = Pattern.compile("(?s)```fabric\n(.*?)```")
                .matcher(Files.readString(Checkout.ROOT.resolve("docs/tutorial.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        IntFunction<Cli> runUpTo = count -> Cli.run(
                        "run",
                        Checkout.write(folder.resolve("first.fabric"), String.join("\n", steps.subList(0, count))),
                        "--out",
                        folder)
                .succeeded();
        assertTrue(runUpTo.apply(2).out().contains("holds"));
        assertTrue(runUpTo.apply(3).err().startsWith("15 of 16 runs already"));
        assertFalse(runUpTo.apply(4).out().contains("warning"));
        assertTrue(Files.readString(folder.resolve("report.html")).contains("Throughput over time"));
    }
}
