package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Against OpenSM on a subnet that ibsim simulates, over local sockets only. */
class RealOpenSmTest {
    private static final String PAIR = "fabric F { standard = infiniband topology = mesh(2) }";

    @TempDir
    private Path scratch;

    private Shell shell;
    private Optional<Process> simulator = Optional.empty();

    @BeforeEach
    void findPrograms() {
        Stream.of("ibsim", "ibsim-run", "opensm", "smpquery", "ibnetdiscover", "dump_fts", "ibroute")
                .forEach(Checkout::program);
        shell = new Shell(
                scratch,
                Map.of(
                        "IBSIM_SOCKNAME",
                        "heddle" + System.nanoTime(),
                        "OSM_CACHE_DIR",
                        scratch.toString(),
                        "OSM_TMP_DIR",
                        scratch.toString()));
        assertNull(System.getenv("IBSIM_SERVER_NAME"), "this variable would send the tools to another machine");
    }

    @AfterEach
    void stop() {
        simulator.ifPresent(Process::destroyForcibly);
    }

    private Path start(String text) throws IOException, InterruptedException {
        Path model = Checkout.write(scratch.resolve("plan.fabric"), text);
        Cli.run("export", "ibsim", model, "--out", scratch).succeeded();
        Object[] advised = Files.readAllLines(scratch.resolve("ibsim.net"))
                .get(0)
                .split(": ")[1]
                .split(" ");
        simulator = Optional.of(shell.prepare(advised)
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("ibsim.log").toFile())
                .start());
        while (!Files.readString(Path.of("/proc/net/unix"), StandardCharsets.ISO_8859_1)
                .contains("@" + shell.variables().get("IBSIM_SOCKNAME") + ":ctl")) {
            assertFalse(
                    simulator.get().waitFor(20, TimeUnit.MILLISECONDS), Files.readString(scratch.resolve("ibsim.log")));
        }
        return model;
    }

    private String tool(String line) throws IOException, InterruptedException {
        return shell.run((Object[]) ("ibsim-run " + line).split(" "))
                .succeeded()
                .out();
    }

    /** Twice, since a switch's tables are folded for its old lanes in the pass that changes them. Returns the log. */
    private String manage(String options) throws IOException, InterruptedException {
        for (int pass = 0; pass < 2; pass++) {
            tool("opensm -o -e -F opensm.conf -D 0x43 -f " + scratch.resolve("osm.log") + " --dump_files_dir " + scratch
                    + options);
        }
        return Files.readString(scratch.resolve("osm.log"));
    }

    private static List<Integer> cells(String row) {
        return Stream.of(row.substring(row.indexOf('|') + 1).split("\\|"))
                .map(cell -> Integer.decode(cell.strip()))
                .toList();
    }

    /** The low table, the high table and the map of a port. */
    private List<String> readBack(String port) throws IOException, InterruptedException {
        List<List<Integer>> rows = tool("smpquery -D vlarb " + port)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(RealOpenSmTest::cells)
                .toList();
        IntFunction<String> table = first -> IntStream.range(0, 8)
                .mapToObj(
                        i -> rows.get(first).get(i) + ":" + rows.get(first + 1).get(i))
                .collect(Collectors.joining(","));
        List<Integer> map = cells(tool("smpquery -D sl2vl " + port)
                .lines()
                .filter(line -> line.startsWith("ports:"))
                .reduce((one, next) -> next)
                .orElseThrow());
        return List.of(
                unpadded(table.apply(0)),
                unpadded(table.apply(2)),
                map.stream().map(Object::toString).collect(Collectors.joining(",")));
    }

    private static String unpadded(String table) {
        return table.replaceFirst("(,0:0)+$", "");
    }

    private static List<String> rows(String tables) {
        return tables.lines()
                .filter(line -> line.startsWith("0x"))
                .map(line -> line.substring(0, 10))
                .toList();
    }

    @Test
    void theSubstationGoesThroughOpenSmAndComesBackTheSame() throws IOException, InterruptedException {
        Path model = start(Files.readString(Checkout.example("substation")));
        Path exports = scratch.resolve("exports");
        Cli.run("export", "opensm", model, "--out", scratch).succeeded();
        Cli.run("export", "tables", model, "--out", exports).succeeded();
        assertTrue(manage(" -R file -U " + exports.resolve("opensm-lfts.dump")).contains("file tables configured"));
        for (String port : List.of("0 9", "0,1 1")) {
            assertEquals(List.of("1:64,2:128", "0:64", "0,1,2,2,2,2,2,2,2,2,2,2,2,2,2,2"), readBack(port));
            assertTrue(tool("smpquery -D portinfo " + port).matches("(?s).*OperVLs:\\.+VL0-3\n.*"));
        }
        shell.run("opensm", "-F", "opensm.conf", "-c", "parsed.conf").succeeded();
        assertTrue(
                Files.readAllLines(scratch.resolve("parsed.conf")).contains("qos_high_limit 1"),
                "ibsim does not store the limit");
        assertEquals(List.of(), Cli.rules(scratch.resolve("parsed.conf")));
        assertEquals(
                rows(Files.readString(exports.resolve("opensm-lfts.dump"))),
                rows(Files.readString(scratch.resolve("opensm-lfts.dump"))));

        Path found = scratch.resolve("found.txt");
        for (String flags : List.of(" -p", " -f -g", "")) {
            Checkout.write(found, tool("ibnetdiscover" + flags));
            Cli.run("diff", model, found).succeeded();
        }
        Path imported = Checkout.write(
                scratch.resolve("imported.fabric"),
                Cli.run("import", "ibnetdiscover", found, "tables=real.dump")
                        .succeeded()
                        .out());

        StringBuilder joined = new StringBuilder();
        for (int lid = 33; lid <= 38; lid++) {
            joined.append(tool("ibroute " + lid));
        }
        for (String form : List.of(
                Files.readString(scratch.resolve("opensm-lfts.dump")),
                Files.readString(scratch.resolve("opensm.fdbs")),
                tool("dump_fts"),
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
    void aRealClusterIsReplayed() throws IOException, InterruptedException {
        Path model = start(Cli.run(
                        "import",
                        "ibnetdiscover",
                        Checkout.shared("data/infiniband/plafrim.ibnetdiscover-p"),
                        "tables=" + Checkout.shared("data/infiniband/plafrim.ibroute"))
                .out());
        Cli.run("export", "tables", model, "--out", scratch.resolve("exports")).succeeded();
        Checkout.write(scratch.resolve("opensm.conf"), "");
        assertTrue(manage(" -R file -U " + scratch.resolve("exports/opensm-lfts.dump"))
                .contains("file tables configured"));
        Cli.run("diff", model, Checkout.write(scratch.resolve("found.txt"), tool("ibnetdiscover")))
                .succeeded();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/opensm-mistakes.csv", delimiter = '|')
    void openSmProgramsWhatHeddleSaysItWould(String lines, String rule, String message)
            throws IOException, InterruptedException {
        Path options = Checkout.write(scratch.resolve("opensm.conf"), OpenSmCheckTest.options(lines));
        assertTrue(Cli.rules(options).contains(rule));
        if (message.matches("programs \\d.*")) {
            start(PAIR);
            manage("");
            assertEquals(
                    unpadded(message.substring("programs ".length())),
                    readBack("0 1").get(lines.contains("sl2vl") ? 2 : 0));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            topology = fat_tree(4, 2) | true
            topology = torus(5)       | false
            switch l[2] switch s[2] host h[4] for i in 0..3 { link h[i] -- l[0] } link l[0] -- s[0] link l[0] -- s[1] link l[1] -- s[0] host g link g -- l[1] | false
            """)
    void ftreeFallsBackWhereHeddleSaysItWould(String shape, boolean routes) throws IOException, InterruptedException {
        Path model = start("fabric F { standard = infiniband " + shape + " }");
        Path options = Checkout.write(scratch.resolve("opensm.conf"), "routing_engine ftree\n");
        assertEquals(routes, manage("").contains("ftree tables configured"));
        assertEquals(routes ? 0 : 1, Cli.run("check", options, "--on", model).status());
    }
}
