package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Against OpenSM on a subnet that ibsim simulates, over local sockets only. */
class RealOpenSmTest {
    private static final String PAIR = "fabric F { standard = infiniband topology = mesh(2) }";

    @TempDir
    private Path scratch;

    private SimulatedSubnet subnet;

    @BeforeEach
    void findPrograms() {
        subnet = new SimulatedSubnet(scratch);
    }

    @AfterEach
    void stop() {
        if (subnet != null) {
            subnet.close();
        }
    }

    /** Twice, since a switch's tables are folded for its old lanes in the pass that changes them. Returns the log. */
    private String manage(String options) throws IOException, InterruptedException {
        for (int pass = 0; pass < 2; pass++) {
            subnet.tool("opensm -o -e -F opensm.conf -D 0x43 -f " + scratch.resolve("osm.log") + " --dump_files_dir "
                    + scratch + options);
        }
        return Files.readString(scratch.resolve("osm.log"));
    }

    static List<String> rows(String tables) {
        return tables.lines()
                .filter(line -> line.startsWith("0x"))
                .map(line -> line.substring(0, 10))
                .toList();
    }

    @Test
    void theSubstationGoesThroughOpenSmAndComesBackTheSame() throws IOException, InterruptedException {
        Path model = subnet.start(Files.readString(Checkout.example("substation")));
        Path exports = scratch.resolve("exports");
        Cli.run("export", "opensm", model, "--out", scratch).succeeded();
        Cli.run("export", "tables", model, "--out", exports).succeeded();
        assertTrue(manage(" -R file -U " + exports.resolve("opensm-lfts.dump")).contains("file tables configured"));
        for (String port : List.of("0 9", "0,1 1")) {
            assertEquals(List.of("1:64,2:128", "0:64", "0,1,2,2,2,2,2,2,2,2,2,2,2,2,2,2"), subnet.readBack(port));
            assertTrue(subnet.tool("smpquery -D portinfo " + port).matches("(?s).*OperVLs:\\.+VL0-3\n.*"));
        }
        subnet.shell.run("opensm", "-F", "opensm.conf", "-c", "parsed.conf").succeeded();
        assertTrue(
                Files.readAllLines(scratch.resolve("parsed.conf")).contains("qos_high_limit 1"),
                "ibsim does not store the limit");
        assertEquals(List.of(), Cli.rules(scratch.resolve("parsed.conf")));
        assertEquals(
                rows(Files.readString(exports.resolve("opensm-lfts.dump"))),
                rows(Files.readString(scratch.resolve("opensm-lfts.dump"))));

        Path found = scratch.resolve("found.txt");
        for (String flags : List.of(" -p", " -f -g", "")) {
            Checkout.write(found, subnet.tool("ibnetdiscover" + flags));
            Cli.run("diff", model, found).succeeded();
        }
        Path imported = Checkout.write(
                scratch.resolve("imported.fabric"),
                Cli.run("import", "ibnetdiscover", found, "tables=real.dump")
                        .succeeded()
                        .out());

        StringBuilder joined = new StringBuilder();
        for (int lid = 33; lid <= 38; lid++) {
            joined.append(subnet.tool("ibroute " + lid));
        }
        for (String form : List.of(
                Files.readString(scratch.resolve("opensm-lfts.dump")),
                Files.readString(scratch.resolve("opensm.fdbs")),
                subnet.tool("dump_fts"),
                joined.toString())) {
            Checkout.write(scratch.resolve("real.dump"), form);
            Cli.run("diff", imported, scratch.resolve("ibsim.net")).succeeded();
            Path again = Path.of(Cli.run("export", "tables", imported, "--out", scratch.resolve("again"))
                    .succeeded()
                    .out()
                    .strip());
            assertEquals(rows(Files.readString(exports.resolve("opensm-lfts.dump"))), rows(Files.readString(again)));
        }
    }

    @Test
    void machinesWithRailsGoThroughOpenSmAndComeBackTheSame() throws IOException, InterruptedException {
        Path model = subnet.start("""
     fabric F {
       standard = infiniband  topology = leaf_spine(hosts = 6, ports = 4, rails = 2)
       hosts { description = "gpu{i+1:02} mlx5_{port-1}" }
     }""");
        Cli.run("export", "tables", model, "--out", scratch.resolve("exports")).succeeded();
        Path tables = scratch.resolve("exports/opensm-lfts.dump");
        Checkout.write(scratch.resolve("opensm.conf"), "");
        assertTrue(manage(" -R file -U " + tables).contains("file tables configured"));
        assertEquals(rows(Files.readString(tables)), rows(Files.readString(scratch.resolve("opensm-lfts.dump"))));
        Path found = Checkout.write(scratch.resolve("found.txt"), subnet.tool("ibnetdiscover"));
        Cli.run("diff", model, found).succeeded();
        Path imported = Checkout.write(
                scratch.resolve("imported.fabric"),
                Cli.run("import", "ibnetdiscover", found, "hosts=machines", "tables=" + tables)
                                .succeeded()
                                .out()
                        + "experiment E on Cluster { traffic T { from = gpu06:2  load = 0.1 }  expect packets.dropped == 0 }");
        Cli.run("run", imported).succeeded();
    }

    @Test
    void aRealClusterIsReplayed() throws IOException, InterruptedException {
        Path model = subnet.start(Cli.run(
                        "import",
                        "ibnetdiscover",
                        Checkout.shared("data/infiniband/plafrim.ibnetdiscover-p"),
                        "tables=" + Checkout.shared("data/infiniband/plafrim.ibroute"))
                .out());
        Cli.run("export", "tables", model, "--out", scratch.resolve("exports")).succeeded();
        Checkout.write(scratch.resolve("opensm.conf"), "");
        assertTrue(manage(" -R file -U " + scratch.resolve("exports/opensm-lfts.dump"))
                .contains("file tables configured"));
        Cli.run("diff", model, Checkout.write(scratch.resolve("found.txt"), subnet.tool("ibnetdiscover")))
                .succeeded();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/opensm-mistakes.csv", delimiter = '|')
    void openSmProgramsWhatHeddleSaysItWould(String lines, String rule, String message)
            throws IOException, InterruptedException {
        Path options = Checkout.write(scratch.resolve("opensm.conf"), OpenSmCheckTest.options(lines));
        assertTrue(Cli.rules(options).contains(rule));
        if (message.matches("programs \\d.*")) {
            subnet.start(PAIR);
            manage("");
            assertEquals(
                    SimulatedSubnet.unpadded(message.substring("programs ".length())),
                    subnet.readBack("0 1").get(lines.contains("sl2vl") ? 2 : 0));
        }
    }
}
