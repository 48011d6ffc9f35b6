package dev.heddle.benchmark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.plan.FabricPlan;
import dev.heddle.routing.opensm.ManagerOptions;
import dev.heddle.routing.opensm.OpenSmEngine;
import dev.heddle.routing.opensm.SubnetSweep;
import dev.heddle.tests.interop.SimulatedSubnet;
import dev.heddle.tests.support.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The time that each engine takes for the tables of a fat tree of 4,913 hosts, as a ratio to real OpenSM on ibsim. OpenSM's
 * time runs from its log's line that it starts an engine to its first request to a switch after that, so it holds neither
 * discovery nor programming. Heddle's is that of the same tables, with the routes to switches, in a warm JVM.
 *
 * <p>It needs the tests' support, so it runs as a test that is named: {@code mvn test -Dtest=OpenSmBenchmark}.
 */
class OpenSmBenchmark {
    private static final int ROUNDS = 5;
    private static final Pattern TIME = Pattern.compile("(\\d\\d:\\d\\d:\\d\\d) (\\d{6})");

    @Test
    void printRatios(@TempDir Path scratch) throws IOException, InterruptedException {
        try (SimulatedSubnet subnet = new SimulatedSubnet(scratch)) {
            FabricPlan fabric = SimulatedSubnet.plan(
                    subnet.start("fabric F { standard = infiniband(EDR) topology = fat_tree(17, 3) }"));
            Path modules = Checkout.write(scratch.resolve("modules.conf"), "osm_ucast_mgr.c 0x04\nosm_req.c 0x10\n");
            for (OpenSmEngine engine : OpenSmEngine.values()) {

                Path options = Checkout.write(
                        scratch.resolve("opensm.conf"),
                        "routing_engine %s,no_fallback\nper_module_logging_file %s\n".formatted(engine, modules));
                assertEquals(Optional.of(engine.toString()), subnet.route(options));
                double theirs = secondsOfRouting(scratch.resolve("osm.log"));
                Rounds ours = Rounds.of(ROUNDS, () -> new double[] {seconds(fabric, engine)});
                System.out.printf(
                        "%s: OpenSM %.2f s, Heddle %s s, ratio %.2f%n",
                        engine, theirs, ours.summary(0, "%.3f"), ours.median(0) / theirs);
            }
        }
    }

    private static double seconds(FabricPlan fabric, OpenSmEngine engine) {
        long began = System.nanoTime();
        long[] guids = IntStream.range(0, fabric.network().switches())
                .mapToLong(fabric.identities()::guid)
                .toArray();
        new SubnetSweep(
                        fabric.network(),
                        List.of(engine),
                        new ManagerOptions(s -> guids[s], Optional.empty(), endpoint -> true, 0))
                .tables(Optional.empty(), true);
        return (double) (System.nanoTime() - began) / 1e9;
    }

    private static double secondsOfRouting(Path log) throws IOException {
        List<String> lines = Files.readAllLines(log).stream()
                .dropWhile(line -> !line.contains("building routing with"))
                .toList();
        String request = lines.stream()
                .filter(line -> line.contains("req_set"))
                .findFirst()
                .orElseThrow();
        return (double) Duration.between(time(lines.get(0)), time(request)).toNanos() / 1e9;
    }

    private static LocalTime time(String line) {
        MatchResult time = TIME.matcher(line).results().findFirst().orElseThrow();
        return LocalTime.parse(time.group(1) + "." + time.group(2));
    }
}
