package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fabric that extends another is the same as one that states it all. */
class ExtendsTest {
    private static final String BASE = """
        fabric Base {
          standard = infiniband(EDR)
          switches { latency = 70 ns  buffer = 8 packets }
          switch leaf[2]
          host node[2]
          for i in 0..1 { link node[i] -- leaf[i] }
          link leaf[0] -- leaf[1]
        }
        """;

    @TempDir
    private Path scratch;

    private JsonNode fabric(String text) throws IOException {
        Path model =
                Checkout.write(scratch.resolve("m.fabric"), text + "\nexperiment E on F { traffic T { load = 0.1 } }");
        return Json.read(Files.readString(Path.of(Cli.run("generate", model, "--out", scratch)
                        .succeeded()
                        .out()
                        .strip())))
                .get("fabric");
    }

    @Test
    void propertiesNodesAndLinksAreReplacedOrAdded() throws IOException {
        assertEquals(fabric("""
                fabric F {
                  standard = infiniband(HDR)
                  switches { latency = 90 ns  buffer = 8 packets }
                  switch leaf[2]
                  host node[3]
                  for i in 0..1 { link node[i] -- leaf[i] }
                  link leaf[1] -- leaf[0] { count = 2 }
                  link node[2] -- leaf[1]
                }"""), fabric(BASE + """
                fabric Faster extends Base { standard = infiniband(HDR)  switches { latency = 80 ns } }
                fabric F extends Faster {
                  switches { latency = 90 ns }
                  host node[3]
                  link node[2] -- leaf[1]
                  link leaf[1] -- leaf[0] { count = 2 }
                }"""));
    }

    @Test
    void theBasesSchedulesAndLayoutsServeItToo() {
        Path model = Checkout.write(scratch.resolve("m.fabric"), BASE + """
            fabric F extends Base { routing = up_down }
            faults Cut on Base { at 1 us fail host node[0] }
            layout Hall on Base { racks = 2 }
            experiment E on F { traffic T { load = 0.1 }  faults = Cut  layout = Hall  warmup = 0 us  measure = 5 us }
            """);
        JsonNode run = Cli.runs(model, "--study", "E").get(0);
        assertEquals(List.of(1.0, 2.0), List.of(Cli.metric(run, "faults"), Cli.metric(run, "racks")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        fabric A extends B {} fabric B extends A {} layout L on A {}        | would extend itself
        fabric A extends Bass {}                                            | did you mean `Base`?
        fabric A extends Base { routing = up_down  routing = auto }         | `routing` is set twice
        fabric A extends Base { switches {} switches {} }                   | `switches` is set twice
        """)
    void aMistakeIsNamed(String text, String message) {
        Cli.run("check", Checkout.write(scratch.resolve("m.fabric"), BASE + text))
                .failedWith(1, message);
    }
}
