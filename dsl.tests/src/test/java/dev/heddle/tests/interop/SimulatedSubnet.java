package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.dsl.ModelFile;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.io.OutputStream;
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
import org.junit.jupiter.api.function.Executable;

/** A subnet that ibsim simulates over local sockets only, with OpenSM and the diagnostic tools attached to its first switch. */
public final class SimulatedSubnet implements AutoCloseable {
    private static final Pattern CONFIGURED = Pattern.compile("(\\S+) tables configured");

    final Shell shell;

    private final Path scratch;
    private Optional<Process> simulator = Optional.empty();

    public SimulatedSubnet(Path scratch) {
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
    public Path start(String text) throws IOException, InterruptedException {
        Path model = Checkout.write(scratch.resolve("plan.fabric"), text);
        Cli.run("export", "ibsim", model, "--out", scratch).succeeded();
        // With its console, which can pull cables.
        Object[] advised = Files.readAllLines(scratch.resolve("ibsim.net"))
                .get(0)
                .split(": ")[1]
                .replace(" -n ", " ")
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

    public static FabricPlan plan(Path model) throws IOException {
        Planner planner = new Planner();
        return planner.fabric(
                ModelFile.load(model).analyzeFabrics(planner).fabrics().get(0), ProblemSite.root());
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
    public Optional<String> route(Path options) throws IOException, InterruptedException {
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
        Matcher engine = CONFIGURED.matcher(said);
        assertTrue(engine.find(), said);
        return Optional.of(engine.group(1));
    }

    /** The engine that routes once a manager, which has brought the subnet up, has heard that a switch's port went down. */
    String routeAfterLoss(Path options, long switchGuid, int port) throws IOException, InterruptedException {
        Path log = Checkout.write(scratch.resolve("osm.log"), "");
        Process manager = shell.prepare("ibsim-run", "opensm", "-d2", "-F", options, "-f", log)
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("osm.out").toFile())
                .start();
        try {
            awaitSweeps(1, manager, log);
            OutputStream console = simulator.orElseThrow().getOutputStream();
            console.write("Unlink \"S-%016x\"[%d]\n".formatted(switchGuid, port).getBytes(StandardCharsets.US_ASCII));
            console.flush();
            awaitSweeps(2, manager, log);
        } finally {
            manager.descendants().forEach(ProcessHandle::destroy);
            manager.destroy();
            manager.waitFor();
        }
        return CONFIGURED
                .matcher(Files.readString(log))
                .results()
                .toList()
                .get(1)
                .group(1);
    }

    /** Does something while a manager that has brought the subnet up answers queries. Returns the manager's log. */
    String whileManaged(Path options, Executable queries) throws Throwable {
        Path log = Checkout.write(scratch.resolve("osm.log"), "");
        Process manager = shell.prepare("ibsim-run", "opensm", "-d2", "-F", options, "-f", log)
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("osm.out").toFile())
                .start();
        try {
            awaitSweeps(1, manager, log);
            queries.execute();
        } finally {
            manager.descendants().forEach(ProcessHandle::destroyForcibly);
            manager.destroyForcibly().waitFor();
        }
        return Files.readString(log);
    }

    private static void awaitSweeps(int count, Process manager, Path log) throws IOException, InterruptedException {
        while (Files.readString(log).split("SUBNET UP", -1).length <= count) {
            assertFalse(manager.waitFor(20, TimeUnit.MILLISECONDS), Files.readString(log));
        }
    }

    @Override
    public void close() {
        simulator.ifPresent(Process::destroyForcibly);
    }
}
