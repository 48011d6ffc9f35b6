package dev.heddle.tests.interop;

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
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A subnet that ibsim simulates over local sockets only, with OpenSM and the diagnostic tools attached to its first switch. */
final class SimulatedSubnet implements AutoCloseable {
    final Shell shell;

    private final Path scratch;
    private Optional<Process> simulator = Optional.empty();

    SimulatedSubnet(Path scratch) {
        Stream.of("ibsim", "ibsim-run", "opensm", "smpquery", "ibnetdiscover", "dump_fts", "ibroute")
                .forEach(Checkout::program);
        assertNull(System.getenv("IBSIM_SERVER_NAME"), "this variable would send the tools to another machine");
        this.scratch = scratch;
        shell = new Shell(
                scratch,
                Map.of(
                        "IBSIM_SOCKNAME",
                        "heddle" + UUID.randomUUID(),
                        "OSM_CACHE_DIR",
                        scratch.toString(),
                        "OSM_TMP_DIR",
                        scratch.toString()));
    }

    /** Returns the model's file. */
    Path start(String text) throws IOException, InterruptedException {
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

    String tool(String line) throws IOException, InterruptedException {
        return shell.run((Object[]) ("ibsim-run " + line).split(" "))
                .succeeded()
                .out();
    }

    private static List<Integer> cells(String row) {
        return Stream.of(row.substring(row.indexOf('|') + 1).split("\\|"))
                .map(cell -> Integer.decode(cell.strip()))
                .toList();
    }

    /** The low table, the high table and the map of a port. */
    List<String> readBack(String port) throws IOException, InterruptedException {
        List<List<Integer>> rows = tool("smpquery -D vlarb " + port)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(SimulatedSubnet::cells)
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

    static String unpadded(String table) {
        return table.replaceFirst("(,0:0)+$", "");
    }

    /** The engine that routes with these options. Empty if none does, in which case OpenSM would try for ever. */
    Optional<String> route(Path options) throws IOException, InterruptedException {
        Path log = Checkout.write(scratch.resolve("osm.log"), "");
        Process manager = shell.prepare("ibsim-run", "opensm", "-o", "-d2", "-F", options, "-f", log)
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("osm.out").toFile())
                .start();
        try {
            while (!manager.waitFor(20, TimeUnit.MILLISECONDS)) {
                if (Files.readString(log).contains("No routing engine able")) {
                    return Optional.empty();
                }
            }
        } finally {
            manager.descendants().forEach(ProcessHandle::destroyForcibly);
            manager.destroyForcibly().waitFor();
        }
        String said = Files.readString(log);
        Matcher engine = Pattern.compile("(\\S+) tables configured").matcher(said);
        assertTrue(engine.find(), said);
        return Optional.of(engine.group(1));
    }

    @Override
    public void close() {
        simulator.ifPresent(Process::destroyForcibly);
    }
}
