package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Machines of several adapters in dumps: their import, and their comparison with a plan. */
class MachineImportTest {
    private static final String PLAN = """
            fabric F {
              standard = infiniband(HDR)
              switch leaf[4]
              switch spine
              host node[4] { description = "node{i:02} mlx5_{port+3}" }
              for n in 0..3, r in 0..3 { link node[n]:r + 1 -- leaf[r]:n + 1 }
              for r in 0..3 { link leaf[r]:5 -- spine }
            }
            """;
    private static final String LAST_MACHINE_APART =
            "for n in 0..2, r in 0..3 { link node[n]:r + 1 -- leaf[r]:n + 1 }\n";

    @TempDir
    private Path scratch;

    private Path dump(String model) {
        return Path.of(
                Cli.run("export", "ibsim", Checkout.write(scratch.resolve("real.fabric"), model), "--out", scratch)
                        .succeeded()
                        .out()
                        .strip());
    }

    private Path imported(Path dump) {
        return Checkout.write(
                scratch.resolve("imported.fabric"),
                Cli.run("import", "ibnetdiscover", dump, "hosts=machines")
                        .succeeded()
                        .out());
    }

    private static String withLastMachine(String links) {
        return PLAN.replaceFirst("for n in 0\\.\\.3.*", LAST_MACHINE_APART + links);
    }

    private static List<String> miscabled(Path model) {
        return Cli.run("check", "--format", "json", model)
                .json()
                .get("diagnostics")
                .valueStream()
                .filter(found -> found.get("rule").asText().equals("miscabled-rail"))
                .map(found -> found.get("message").asText().split(" ")[0])
                .toList();
    }

    private List<String> differences(String plan, Path dump) {
        return Cli.run("diff", Checkout.write(scratch.resolve("plan.fabric"), plan), dump, "--format", "json")
                .json()
                .get("differences")
                .valueStream()
                .map(found ->
                        found.get("kind").asText() + " " + found.get("planned").asText())
                .toList();
    }

    @Test
    void aRealClusterHasOneMachineWithTwoRailsSwapped() {
        Path dump = Checkout.shared("data/infiniband/ndr-dgx.ibnetdiscover");
        Path model = imported(dump);
        JsonNode fabric = Cli.run("describe", model, "--format", "json").json().at("/fabrics/0");
        assertEquals(542, Cli.metric(fabric, "endpoints"));
        assertEquals(119 + 2 + 69 + 3, Cli.metric(fabric, "hosts"), "GPU servers, managers and unnamed adapters");
        Cli.run("diff", model, dump).succeeded();
        Cli.run("fmt", "--check", model).succeeded();
        assertEquals(List.of("b08_p1_dgx_08_c01"), miscabled(model));
    }

    @Test
    void aGeneratedClusterComesBackFromItsDump() {
        String plan =
                "fabric F { standard = infiniband(HDR)  topology = leaf_spine(hosts = 12, ports = 8, rails = 3) }";
        Path dump = dump(plan);
        assertEquals(List.of(), differences(plan, dump));
        assertEquals(
                Cli.run("describe", scratch.resolve("plan.fabric"), "--format", "json")
                        .json()
                        .at("/fabrics/0/metrics"),
                Cli.run("describe", imported(dump), "--format", "json").json().at("/fabrics/0/metrics"));
    }

    @Test
    void aMissingAdapterLeavesItsPortFree() throws IOException {
        Path dump = dump(withLastMachine("for r in [0, 2, 3] { link node[3]:r + 1 -- leaf[r]:4 }"));
        assertTrue(Files.readString(imported(dump)).contains("link leaf_2:4 -- node03:3"));
        assertEquals(List.of("node03"), miscabled(imported(dump)));
        assertEquals(List.of("missing leaf[1]:4 -- node[3]:2 4xHDR"), differences(PLAN, dump));
    }

    /** Whether the plan knows the adapters' names, the machines' only, or neither GUIDs nor descriptions. */
    @ParameterizedTest
    @ValueSource(strings = {"node{i:02} mlx5_{port+3}", "node{i:02}", ""})
    void swappedRailsAreTwoMovedCables(String description) throws IOException {
        Path dump = dump(withLastMachine(
                "for r in 0..3 { link node[3]:r + 1 -- leaf[r + (r mod 3 mod 2) - (r mod 3 div 2)]:4 }"));
        Checkout.write(dump, Files.readString(dump).replace("02000001", "0c42a103"));
        assertEquals(
                List.of("moved leaf[1]:4 -- node[3]:2 4xHDR", "moved leaf[2]:4 -- node[3]:3 4xHDR"),
                differences(
                        PLAN.replaceFirst(
                                "description = .*\"",
                                description.isEmpty() ? "" : "description = \"" + description + "\""),
                        dump));
    }

    /** A rail for each leaf, all rails on one leaf, two rails on each, and pairs of leaves that overlap. */
    @ParameterizedTest
    @ValueSource(strings = {"r", "n div 4", "n div 8 * 2 + r div 2", "(n div 4 + r mod 2) mod 4"})
    void aRegularDesignPassesUntilOneCableMoves(String leaf) {
        String model = """
     fabric F {
       standard = infiniband  switch leaf[4]  switch spine  host node[16]
       for n in 0..15, r in 0..3 { link node[n]:r + 1 -- leaf[%s] }
       for l in 0..3 { link leaf[l] -- spine }
     }""";
        assertEquals(List.of(), miscabled(Checkout.write(scratch.resolve("m.fabric"), model.formatted(leaf))));
        assertEquals(
                List.of("node[15]"),
                miscabled(Checkout.write(
                        scratch.resolve("m.fabric"), model.formatted("(" + leaf + " + n div 15 * (r div 3)) mod 4"))));
    }
}
