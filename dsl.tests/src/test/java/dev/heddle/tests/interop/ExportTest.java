package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exports to the programs of a cluster, and the comparison of a plan with a dump. */
class ExportTest {
    private static final Path SUBSTATION = Checkout.example("substation");

    @TempDir
    private Path scratch;

    private Path model(String text) {
        return Checkout.write(scratch.resolve("m.fabric"), text);
    }

    private String exported(String kind, Path model) throws IOException {
        return Files.readString(Path.of(Cli.run("export", kind, model, "--out", scratch)
                .succeeded()
                .out()
                .strip()));
    }

    @Test
    void whatOnlyTheSimulatorHasIsNamed() throws IOException {
        Path model = model(Files.readString(SUBSTATION).replace("warmup =", "throttle = self_tuning warmup ="));
        String warnings =
                Cli.run("export", "opensm", model, "--out", scratch).succeeded().err();
        Stream.of("threshold on `Telemetry`", "shared lane `Spare`", "throttle `self_tuning`")
                .forEach(part -> assertTrue(warnings.contains(part), warnings));
        assertEquals(List.of(), Cli.rules(scratch.resolve("opensm.conf")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            opensm | threshold on  | arbitration on leaf[0]:1 { high_limit = 2 } threshold on | leaf[0]:1 and leaf[0]:2 have different tables
            slurm  | host node[32] | host node[32] host lone                                  | lone has no link
            slurm  | host node[32] | host node[32] host node1 link node1 -- leaf[0]            | like node[1]
            """)
    void whatATargetWouldGetWrongIsAnError(String kind, String part, String replacement, String message)
            throws IOException {
        Cli.run(
                        "export",
                        kind,
                        model(Files.readString(SUBSTATION).replace(part, replacement)),
                        "--out",
                        scratch.resolve("out"))
                .failedWith(1, message);
        assertFalse(Files.exists(scratch.resolve("out")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            topology = torus(5)  routing = dimension_order         | changes lanes
            topology = torus(5)  routing = shortest_path           | credit-loop
            topology = fat_tree(2, 2)  routing = nearest_common_ancestor | several ways
            """)
    void aRoutingThatTablesCannotHoldIsRefused(String settings, String message) {
        Cli.run("export", "tables", model("fabric F { standard = infiniband " + settings + " }"), "--out", scratch)
                .failedWith(1, message);
    }

    @Test
    void exportedTablesRouteAsTheModelDid() throws IOException {
        String text = "fabric F { standard = infiniband(lmc = 2) topology = torus(3, 4) routing = up_down }\n"
                + "experiment E on F { traffic T { load = 0.3 } warmup = 0 us measure = 50 us }";
        JsonNode metrics = Cli.runs(model(text)).get(0).get("metrics");
        exported("tables", model(text));
        assertEquals(
                metrics,
                Cli.runs(model(text.replace("up_down", "tables(\"opensm-lfts.dump\")")))
                        .get(0)
                        .get("metrics"));
    }

    @Test
    void routesThatShunEquivalentLinksGetAWarning() throws IOException {
        Path tables = scratch.resolve("opensm-lfts.dump");
        String balanced = exported("tables", SUBSTATION);
        Path model = model(Files.readString(SUBSTATION).replace("up_down", "tables(\"opensm-lfts.dump\")"));
        assertEquals(List.of("link-overload"), Cli.rules(model));
        int leaves = balanced.indexOf("guid 0x0200000000000005 (");
        Checkout.write(
                tables, balanced.substring(0, leaves).replaceAll(" 01[0-6] ", " 009 ") + balanced.substring(leaves));
        assertTrue(Cli.rules(model).contains("unbalanced-routes"));
    }

    @Test
    void slurmGetsATreeOfAnyFabric() throws IOException {
        assertEquals(
                List.of(
                        "SwitchName=leaf3 Nodes=node[24-31]",
                        "SwitchName=spine0 Switches=leaf[0-3]",
                        "SwitchName=spine1 Switches=leaf[0-3]"),
                exported("slurm", SUBSTATION).lines().skip(4).toList());
        assertTrue(exported("slurm", model("fabric F { topology = torus(3, 4) }"))
                .endsWith("SwitchName=top-0 Switches=switch[0-11]\n"));
        assertTrue(exported("slurm", model("""
                fabric F {
                  standard = infiniband switch s host a { description = "n009 mlx5_0" } host b { description = "n010 mlx5_0" }
                  link a -- s link b -- s
                }""")).endsWith("Nodes=n[009-010]\n"));
    }

    @Test
    void aDiffTellsMissingExtraMovedAndSlowCablesApart() throws IOException {
        String plan = """
                fabric F {
                  standard = infiniband switch leaf[2] switch spine host node[4]
                  link node[0] -- leaf[0]:1  link node[1] -- leaf[0]:2  link node[2] -- leaf[1]:1  link node[3] -- leaf[1]:2
                  link leaf[0]:5 -- spine:1  link leaf[0]:6 -- spine:2  link leaf[1]:5 -- spine:3
                }""";
        String built = plan.replace("link leaf[0]:6 -- spine:2", "link leaf[1]:7 -- spine:7")
                .replace("node[0] -- leaf[0]:1", "node[0] -- leaf[0]:1 { width = 1 }")
                .replace("node[1] -- leaf[0]:2", "node[1] -- leaf[1]:2")
                .replace("node[3] -- leaf[1]:2", "node[3] -- leaf[0]:2");
        String dump = exported("ibsim", model(built));
        // The same by GUIDs, by names alone, and with a switch known only by its cables.
        for (String found : List.of(
                dump,
                dump.replace("02000", "07000"),
                dump.replace("02000", "07000").replace("\"spine\"", "\"Mellanox Technologies\""))) {
            Cli diff = Cli.run(
                    "diff", model(plan), Checkout.write(scratch.resolve("found.txt"), found), "--format", "json");
            assertEquals(1, diff.status());
            assertEquals(
                    List.of(
                            "missing leaf[0]:6 -- spine:2 4xEDR null",
                            "extra null leaf[1]:7 -- spine:7 4xEDR",
                            "moved leaf[0]:2 -- node[1]:1 4xEDR node[1]:1 -- leaf[1]:2 4xEDR",
                            "moved leaf[1]:2 -- node[3]:1 4xEDR node[3]:1 -- leaf[0]:2 4xEDR",
                            "slow leaf[0]:1 -- node[0]:1 4xEDR node[0]:1 -- leaf[0]:1 1xEDR"),
                    diff.json()
                            .get("differences")
                            .valueStream()
                            .map(one -> one.get("kind").asText() + " "
                                    + one.get("planned").asText() + " "
                                    + one.get("found").asText())
                            .toList());
        }
    }

    @ParameterizedTest
    @CsvSource({"opensm, true", "slurm, false", "tables, false", "ibsim, false", "edges, false"})
    void anExportRepeatsOnlyTheWarningsThatBearOnItsFile(String kind, boolean repeats) {
        Path model = model("""
    qos Q { lane Used = 0  lane Idle = 1  level S = 0 on Used  arbitration { low = [Used: 65, Idle: 65] } }
    fabric F { standard = infiniband(EDR)  topology = fat_tree(2, 2)  qos = Q }""");
        assertEquals(List.of("unused-lane"), Cli.rules(model));
        assertEquals(
                repeats,
                Cli.run("export", kind, model, "--out", scratch)
                        .succeeded()
                        .err()
                        .contains("unused-lane"));
    }
}
