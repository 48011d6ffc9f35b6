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
import org.junit.jupiter.params.provider.CsvSource;

/** {@code routing = opensm(...)} as a user meets it. {@link OpenSmTablesTest} holds its tables to those of real OpenSM. */
class OpenSmRoutingTest {
    private static final String TREE = """
            fabric F {
              %s
              routing = %s
              switch leaf[4]
              switch spine[2]
              host node[16]
              for l in 0..3 {
                for h in 0..3 { link node[4 * l + h] -- leaf[l] }
                for s in 0..1 { link leaf[l] -- spine[s] }
              }
            }
            """;
    private static final String EDR = "standard = infiniband(EDR)";
    private static final String OUTAGE = """
            faults Cuts on F {
              %s
            }
            experiment E on F {
              traffic T { load = 0.2 }
              faults = Cuts
              warmup = 0 %s
              measure = %s
            }
            """;

    @TempDir
    private Path scratch;

    private Path write(String text) {
        return Checkout.write(scratch.resolve("model.fabric"), text);
    }

    private Path outage(String routing, String events) {
        return write(TREE.formatted(EDR, routing) + OUTAGE.formatted(events, "us", "200 us"));
    }

    @Test
    void aLostLinkSendsFtreeOnToMinhopUntilItIsRepaired() {
        Path model = outage(
                "opensm(ftree)",
                "subnet_manager_delay = 20 us  at 50 us fail link leaf[0] -- spine[1]  at 100 us repair link leaf[0] -- spine[1]  at 190 us fail switch spine[0] at 195 us repair switch spine[0]");
        Cli.run("check", model)
                .failedWith(
                        0,
                        "from 50000 ns on, `ftree` refuses this fabric: without roots it needs a regular fat tree, but leaf[0] is cabled otherwise than leaf[1]");
        JsonNode engines = Cli.runs(model).get(0).get("routing_engines");
        assertEquals(List.of("ftree", "minhop", "ftree"), engines.findValuesAsText("engine"));
        assertEquals(
                List.of(0, 70_000, 120_000),
                engines.findValues("from").stream().map(JsonNode::asInt).toList());
        Cli.run("run", model)
                .failedWith(0, "routing engine: ftree, then minhop from 70000 ns, then ftree from 120000 ns");
    }

    @Test
    void theListIsTriedInOrder() {
        String cut = "subnet_manager_delay = 1 us  at 50 us fail link leaf[0] -- spine[1]";
        assertEquals(
                List.of("ftree", "sssp"),
                Cli.runs(outage("opensm(ftree, sssp)", cut)).findValuesAsText("engine"));
        Path withRoots = outage("opensm(ftree, sssp, roots = spine)", cut);
        assertEquals(List.of(), Cli.rules(withRoots));
        assertEquals(List.of("ftree"), Cli.runs(withRoots).findValuesAsText("engine"));
    }

    /** leaf[0] and leaf[1] are then joined only through a third leaf, which takes a turn from down to up. */
    @ParameterizedTest
    @CsvSource({
        "ftree, standard = infiniband(EDR), us, 200",
        "updn, standard = infiniband(EDR), us, 200",
        "ftree, '', cycles, 8000"
    })
    void packetsWithoutALegalRouteAreDropped(String engine, String standard, String unit, int length) {
        String cuts = "%s at %d %s fail link leaf[0] -- spine[0]  at %2$d %3$s fail link leaf[1] -- spine[1]"
                .formatted(standard.isEmpty() ? "" : "subnet_manager_delay = 1 us", length / 2, unit);
        Path model = write(TREE.formatted(standard, "opensm(" + engine + ", roots = spine)")
                + OUTAGE.formatted(cuts, unit, length + " " + unit));
        Cli.run("check", model).failedWith(0, "`" + engine + "` leaves no route from node[4] to node[0]");
        JsonNode run = Cli.runs(model).get(0);
        double created = Cli.metric(run, "packets.created");
        assertEquals("ok", run.get("status").asText());
        assertEquals(
                created,
                Cli.metric(run, "packets.delivered")
                        + Cli.metric(run, "packets.dropped")
                        + Cli.metric(run, "packets.in_flight"));
        assertEquals(
                0.5 * 0.5 * 4 / 15,
                Cli.metric(run, "packets.dropped") / created,
                0.02,
                "half of the hosts lose 4 of their destinations for half of the time");
    }

    @Test
    void rootsThatLeaveHostsWithoutARouteAreRejected() {
        Cli.run("check", write(TREE.formatted(EDR, "opensm(updn, roots = leaf[0..1])")))
                .failedWith(1, "`updn` leaves no route from node[4] to node[0]");
        Cli.run("check", write(TREE.formatted(EDR, "opensm(sssp, roots = spine)")))
                .failedWith(1, "only `updn` and `ftree` have roots");
        Cli.run("check", write(TREE.formatted(EDR, "opensm(updn, roots = \"0x12\")")))
                .failedWith(1, "no switch has the GUID 0x0000000000000012");
    }

    @Test
    void minhopHasACreditLoopOnARing() {
        String ring =
                "fabric F { standard = infiniband topology = torus(5) routing = %s } experiment E on F { traffic T { load = 0.1 } }";
        assertEquals(List.of("credit-loop"), Cli.rules(write(ring.formatted("opensm(minhop)"))));
        assertEquals(List.of(), Cli.rules(write(ring.formatted("opensm(updn, roots = 0)"))));
    }

    @Test
    void theEnginesAndRootsGoThroughTheOptionsAndComeBack() throws IOException {
        Path model = write(TREE.formatted(EDR, "opensm(ftree, updn, roots = spine[1])"));
        Cli.run("export", "opensm", model, "--out", scratch).succeeded();
        Cli.run("export", "tables", model, "--out", scratch.resolve("first")).succeeded();
        Path options = scratch.resolve("opensm.conf");
        assertTrue(Files.readAllLines(options).contains("routing_engine ftree,updn"));

        Cli imported = Cli.run("import", "opensm", options).succeeded();
        write(imported.out() + TREE.formatted(EDR, "opensm_routing"));
        Cli.run("export", "tables", model, "--out", scratch.resolve("again")).succeeded();
        assertEquals(
                Files.readString(scratch.resolve("first/opensm-lfts.dump")),
                Files.readString(scratch.resolve("again/opensm-lfts.dump")));
    }

    @Test
    void realOpenSmComputesTheExportedTablesFromTheExportedOptions() throws IOException, InterruptedException {
        try (SimulatedSubnet subnet = new SimulatedSubnet(scratch)) {
            Path model = subnet.start(TREE.formatted(EDR, "opensm(updn, roots = spine)"));
            Cli.run("export", "opensm", model, "--out", scratch).succeeded();
            Cli.run("export", "tables", model, "--out", scratch.resolve("ours")).succeeded();
            subnet.tool("opensm -o -F opensm.conf -D 0x43 -f osm.log --dump_files_dir " + scratch);
            assertTrue(Files.readString(scratch.resolve("osm.log")).contains("updn tables configured"));
            assertEquals(
                    RealOpenSmTest.rows(Files.readString(scratch.resolve("opensm-lfts.dump"))),
                    RealOpenSmTest.rows(Files.readString(scratch.resolve("ours/opensm-lfts.dump"))));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            routing_engine ftree,dor             | opensm(ftree) | has no `dor`, so its list ends here
            routing_engine sssp;scatter_ports 8  | opensm(sssp)  | this option changes the routes
            routing_engine updn;root_guid_file x | opensm(updn)  | the roots are left out
            qos TRUE;routing_engine lash         | qos OpenSm    | so the routing is left out
            """)
    void anImportNamesWhatItLeavesOut(String lines, String printed, String warning) {
        Cli imported =
                Cli.run("import", "opensm", Checkout.write(scratch.resolve("opensm.conf"), lines.replace(';', '\n')));
        imported.failedWith(0, warning);
        assertTrue(imported.out().contains(printed), imported.out());
    }
}
