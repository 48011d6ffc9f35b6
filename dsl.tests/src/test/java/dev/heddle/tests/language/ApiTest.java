package dev.heddle.tests.language;

import static dev.heddle.api.Values.call;
import static dev.heddle.api.Values.node;
import static dev.heddle.api.Values.nodes;
import static dev.heddle.api.Values.port;
import static dev.heddle.api.Values.quantity;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.api.FabricBuilder;
import dev.heddle.api.FaultsBuilder;
import dev.heddle.api.Finding;
import dev.heddle.api.InvalidModelException;
import dev.heddle.api.Model;
import dev.heddle.api.QosBuilder;
import dev.heddle.api.Run;
import dev.heddle.api.StudyBuilder;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
    @TempDir
    private Path scratch;

    private Model load(String text) throws IOException {
        return Model.load(Checkout.write(scratch.resolve("m.fabric"), text));
    }

    @Test
    void theBuildersMakeTheConfigurationThatTheTextDoes() throws IOException {
        Model written = load("""
                qos Q {
                  lane A = 0  lane Spare = 1 { shared = true }
                  level L = 0 on A { bandwidth = 10 Gbps }
                  arbitration { low = [A: 64, Spare: 64] }
                  arbitration on core:2 { high_limit = 1 }
                  threshold on A = static(4 packets)
                }
                fabric F {
                  standard = infiniband(HDR, mtu = 2 KiB)  qos = Q  switches { buffer = 20 packets }
                  switch core { ports = 8 }  host node[2]
                  link node[0] -- core:2  link node[1] -- core { length = 3 m }
                }
                faults Cuts on F { at 50 us fail host node[1]  at 10 us degrade link node[0] -- core to 50%  random hosts { count = 0 } }
                layout Hall on F { racks = 1 }
                experiment E on F {
                  traffic T { load = 0.1  from = node[0..1] }
                  faults = Cuts  layout = Hall  repeat = 2
                  expect latency.mean < 5 us
                }""");
        FabricBuilder fabric = new FabricBuilder("F")
                .set("standard", call("infiniband", "HDR", Map.of("mtu", quantity(2, "KiB"))))
                .set("switches", Map.of("buffer", quantity(20, "packets")))
                .qos(new QosBuilder("Q")
                        .lane("A", 0, Map.of())
                        .lane("Spare", 1, Map.of("shared", true))
                        .level("L", 0, "A", Map.of("bandwidth", quantity(10, "Gbps")))
                        .arbitration(Map.of("low", List.of(Map.entry("A", 64), Map.entry("Spare", 64))))
                        .arbitrationOn(port("core", 2), Map.of("high_limit", 1))
                        .threshold("A", call("static", quantity(4, "packets"))))
                .addSwitch("core", Map.of("ports", 8))
                .addHosts("node", 2, Map.of())
                .link(node("node", 0), port("core", 2))
                .link(node("node", 1), "core", Map.of("length", quantity(3, "m")));
        StudyBuilder hall = StudyBuilder.layout("Hall", fabric).set("racks", 1);
        StudyBuilder experiment = StudyBuilder.experiment("E", fabric)
                .traffic("T", Map.of("load", 0.1, "from", nodes("node", 0, 1)))
                .faults(new FaultsBuilder("Cuts")
                        .at(quantity(50, "us"), "fail", "host", node("node", 1))
                        .degradeAt(quantity(10, "us"), node("node", 0), "core", quantity(50, "%"))
                        .random("host", Map.of("count", 0)))
                .laidOutBy(hall)
                .set("repeat", 2)
                .expect("latency.mean", "<", quantity(5, "us"));
        assertEquals(
                written.configurations(),
                Stream.of(hall, experiment)
                        .flatMap(study -> Model.of(study).configurations().stream())
                        .toList());
    }

    @Test
    void aLoadedModelGivesWhatTheCommandsDo() throws IOException {
        Path file = Checkout.example("torus");
        Model model = Model.load(file).set("offered", "0.05");
        Run run = model.run().get(0);
        assertEquals(
                Cli.untimed(Cli.runs(file, "--set", "offered=0.05")),
                Cli.untimed(Json.read(run.toJson()).get("runs")));
        assertEquals(
                List.of("LoadCurve", "0.05", "ok", 1L, true),
                List.of(run.study(), run.params().get("offered"), run.status(), run.seed(), run.passed()));
        assertEquals(0.05, run.metrics().get("accepted"), 0.005);
        assertTrue(
                assertThrows(IllegalArgumentException.class, () -> run.metrics().get("acepted"))
                        .getMessage()
                        .contains("`accepted`"));
    }

    @Test
    void mistakesAreFindingsUntilSomethingIsRun() throws IOException {
        Model written = load("fabric F {\n  topology = tours(4)\n}");
        Finding finding = written.check().get(0);
        assertEquals(
                List.of("unknown-name", true, 2, 14),
                List.of(finding.rule(), finding.isError(), finding.line(), finding.column()));
        assertEquals(
                finding.toString(),
                assertThrows(InvalidModelException.class, written::run).getMessage());
        assertTrue(Model.of(new FabricBuilder("F").set("topology", call("tours", 4)))
                .check()
                .get(0)
                .message()
                .contains("fabric.settings.topology"));
    }

    @Test
    void aBuiltFabricIsSearchedForAndDescribed() {
        assertEquals(
                2,
                Model.of(new FabricBuilder("F").set("topology", call("symmetric", 10, 3, 5)))
                        .describe("F")
                        .get("diameter"));
    }
}
