package dev.heddle.tests.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompareTest {
    private static final String MODEL = """
        param offered = 0.1
        fabric Mesh { topology = mesh(4, 4)  links { latency = %d cycles  host_latency = %d cycles } }
        experiment Curve on Mesh {
          traffic T { load = offered  packet = 2 flits }
          sweep offered = [0.1, 0.3]
          seed = %d  repeat = %d  warmup = 300 cycles  measure = 3000 cycles
        }
        """;

    @TempDir
    private Path scratch;

    private Path model(int hostLatency, int seed, int repeats) {
        return Checkout.write(
                scratch.resolve("m%d_%d_%d.fabric".formatted(hostLatency, seed, repeats)),
                MODEL.formatted(1, hostLatency, seed, repeats));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void otherSeedsPassInNineteenCasesOfTwentyAndATenthMoreLatencyFails(int repeats) {
        int cases = Checkout.effort(5, 20);
        assertTrue(IntStream.range(0, cases)
                        .map(i -> Cli.run("compare", model(1, 10 * i + 1, repeats), model(1, 10 * i + 6, repeats))
                                .status())
                        .sum()
                <= cases / 20);
        // A cycle more on each host's link adds two to a latency of about 21.
        Cli slower = Cli.run("compare", model(1, 1, repeats), model(2, 6, repeats), "--format", "json");
        assertEquals(1, slower.status());
        JsonNode first = slower.json()
                .get("differences")
                .valueStream()
                .filter(one -> one.get("past").asBoolean())
                .findFirst()
                .orElseThrow();
        assertEquals(
                "latency.mean at offered = 0.1",
                first.get("metric").asText() + " at " + first.get("point").asText());
        assertEquals(0.095, first.get("change").asDouble(), 0.02);
        Cli.run("compare", model(1, 1, repeats), model(2, 6, repeats), "--tolerance", "50%")
                .succeeded();
    }

    @Test
    void theResultsOfAFolderOfModelsArePairedByFile() {
        for (int latency = 1; latency <= 2; latency++) {
            Checkout.write(scratch.resolve("models/same.fabric"), MODEL.formatted(1, 1, 1, 1));
            Checkout.write(scratch.resolve("models/deep/slower.fabric"), MODEL.formatted(1, latency, 1, 1));
            Cli.run("run", scratch.resolve("models"), "--out", scratch.resolve("r" + latency))
                    .succeeded();
        }
        Cli changed = Cli.run("compare", scratch.resolve("r1"), scratch.resolve("r2"), "--format", "json");
        assertEquals(
                List.of("deep/slower:Curve"),
                changed.json().findValuesAsText("study").stream().distinct().toList());
        Cli.run("report", scratch.resolve("r1")).failedWith(0, "slower/report.html");
        Cli.run("compare", scratch.resolve("r1"), scratch.resolve("r2/same")).failedWith(1, "Nothing was compared");
    }

    @Test
    void foldersAreComparedAndAMissingPointFails() {
        Path model = model(1, 1, 2);
        Cli.run("run", model, "--out", scratch.resolve("all")).succeeded();
        Cli.run("run", model, "--out", scratch.resolve("one"), "--set", "offered=0.1")
                .succeeded();
        Cli.run("compare", scratch.resolve("all"), model, "--tolerance", "0").succeeded();
        Cli.run("compare", scratch.resolve("all"), scratch.resolve("one"))
                .failedWith(1, "offered = 0.3  status   ok  missing");
        Cli.run("compare", scratch.resolve("all/results"), model).failedWith(2, "holds no results");
        Cli.run("compare", model, model, "--tolerance", "0.05").failedWith(2, "must be a percentage");
    }
}
