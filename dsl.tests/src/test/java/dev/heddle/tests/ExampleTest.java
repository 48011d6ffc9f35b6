package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ExampleTest {
    @TestFactory
    Stream<DynamicTest> everyExampleRunsWithoutAFinding() {
        return Checkout.list(Checkout.ROOT.resolve("examples"), ".fabric").stream()
                .map(example -> DynamicTest.dynamicTest(
                        example.getFileName().toString(),
                        () -> assertEquals(
                                "", Cli.run("run", example).succeeded().err())));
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
}
