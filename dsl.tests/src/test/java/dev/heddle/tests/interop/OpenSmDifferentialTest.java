package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Gives random options and fabrics to real OpenSM and to {@code check}. What {@code check} claims is read from its output
 * alone: a line holds as it was meant unless a finding says otherwise.
 */
class OpenSmDifferentialTest {
    private static final Pattern SETTING = Pattern.compile("(?m)^(cc_ca_\\w+ \\d+(?= )|\\w+) (.*)$");

    @TempDir
    private Path scratch;

    private record Finding(int line, String rule, boolean isError, String message) {}

    static IntStream seeds() {
        return IntStream.range(0, Checkout.effort(10, 300));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    @Timeout(120)
    void checkAgreesWithOpenSm(int seed) throws IOException, InterruptedException {
        try (SimulatedSubnet subnet = new SimulatedSubnet(scratch)) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            RandomTree tree = new RandomTree(random);
            tree.guidFiles.forEach((key, text) -> Checkout.write(scratch.resolve(key + ".txt"), text));
            Map<String, String> defaults = inForce(subnet, write("empty.conf", List.of()));
            RandomOptions options = new RandomOptions(random, defaults, List.copyOf(tree.guidFiles.keySet()));
            Path file = write("opensm.conf", options.all());
            Path model = subnet.start(tree.model());
            List<Finding> findings = Cli.run("check", "--format", "json", file, "--on", model)
                    .json()
                    .get("diagnostics")
                    .valueStream()
                    .map(one -> new Finding(
                            one.get("line").asInt(),
                            one.get("rule").asText(),
                            one.get("severity").asText().equals("error"),
                            one.get("message").asText()))
                    .toList();
            String story = "seed " + seed + "\n" + Files.readString(file).replace("#".repeat(1022), "#...#") + findings
                    + "\n" + tree.model() + tree.guidFiles;

            Map<String, String> real = inForce(subnet, file);
            compareOptions(options.all(), findings, defaults, real, story);
            Optional<String> engine = subnet.route(write("routing.conf", options.ofRouting));
            assertEquals(engine, claimedEngine(real.get("routing_engine"), findings), story);
            if (engine.isPresent() && real.get("qos").equals("TRUE")) {
                compareLists(options.all(), findings, subnet.readBack("0,1 1"), story);
            }
        }
    }

    private Path write(String name, List<RandomOptions.Line> lines) {
        return Checkout.write(scratch.resolve(name), RandomOptions.text(lines));
    }

    /** OpenSM writes them out and exits, without touching a subnet. */
    private Map<String, String> inForce(SimulatedSubnet subnet, Path file) throws IOException, InterruptedException {
        subnet.shell.run("opensm", "-F", file, "-c", "parsed.conf").succeeded();
        Map<String, String> values = new TreeMap<>();
        SETTING.matcher(Files.readString(scratch.resolve("parsed.conf")))
                .results()
                .forEach(line -> values.put(line.group(1), line.group(2)));
        // OpenSM prints this unsigned number with a sign.
        values.computeIfPresent("scatter_ports", (key, value) -> Integer.toUnsignedString(Integer.parseInt(value)));
        return values;
    }

    private static void compareOptions(
            List<RandomOptions.Line> lines,
            List<Finding> findings,
            Map<String, String> defaults,
            Map<String, String> real,
            String story) {
        Map<String, String> claimed = new TreeMap<>();
        Map<String, Integer> lastLine = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String setting = lines.get(i).setting();
            lastLine.put(setting, i + 1);
            claimed.putIfAbsent(setting, defaults.get(setting));
            if (on(i + 1, findings).noneMatch(found -> found.message().matches(".*(ignore[sd]|drops)\\b.*"))) {
                claimed.put(setting, lines.get(i).meant());
            }
        }
        findings.stream()
                .flatMap(found -> Pattern.compile("goes on with `([^`]*)`")
                        .matcher(found.message())
                        .results())
                .flatMap(quoted -> SETTING.matcher(quoted.group(1)).results())
                .forEach(said -> claimed.put(said.group(1), said.group(2)));
        assertTrue(real.keySet().containsAll(claimed.keySet()), claimed + " of " + story);
        claimed.forEach((setting, value) -> assertEquals(
                withQosOn(setting, plain(real.get(setting))),
                withQosOn(setting, plain(value)),
                setting + " of " + story));
        lastLine.forEach((setting, line) -> {
            boolean asMeant =
                    plain(real.get(setting)).equals(plain(lines.get(line - 1).meant()));
            assertTrue(
                    asMeant || on(line, findings).findAny().isPresent(),
                    "line " + line + " fails silently in " + story);
            assertTrue(
                    !asMeant
                            || on(line, findings)
                                    .noneMatch(found -> found.isError()
                                            && found.message().matches(".*(drops|ignores) this line.*")),
                    "line " + line + " is harmless, but an error in " + story);
        });
    }

    private static Stream<Finding> on(int line, List<Finding> findings) {
        return findings.stream().filter(found -> found.line() == line);
    }

    /** One spelling for each number. */
    private static String plain(String value) {
        if (!value.matches("0x\\p{XDigit}+")) {
            return value;
        }
        BigInteger number = new BigInteger(value.substring(2), 16);
        return number.bitLength() == Long.SIZE ? Long.toString(number.longValue()) : number.toString();
    }

    /** OpenSM resets these two only with QoS on, and {@code check} assumes that it is. */
    private static String withQosOn(String setting, String value) {
        if (setting.endsWith("_high_limit")) {
            return value.matches("\\d{1,3}") && Integer.parseInt(value) <= 255 ? value : "-1";
        }
        return setting.endsWith("_max_vls") && Long.parseLong(value) > 15 ? "0" : value;
    }

    private static Optional<String> claimedEngine(String listed, List<Finding> findings) {
        String said = findings.stream().map(Finding::message).collect(Collectors.joining("\n"));
        List<String> engines = List.of(listed.split("[, ]+"));
        return said.contains("nothing routes")
                ? Optional.empty()
                : Pattern.compile("takes `(\\S+)` instead")
                        .matcher(said)
                        .results()
                        .map(engine -> engine.group(1))
                        .findFirst()
                        .or(() -> engines.stream()
                                .filter(engine -> !engine.equals("no_fallback"))
                                .findFirst());
    }

    /** The low table and the map of an adapter, without the entries that have no weight. */
    private static void compareLists(
            List<RandomOptions.Line> lines, List<Finding> findings, List<String> port, String story) {
        UnaryOperator<String> weighted =
                list -> Stream.of(list.replace(": ", ":").split("[,; ]+"))
                        .filter(entry -> !entry.matches(".*:0+"))
                        .map(entry -> entry.replaceAll("\\b0+(?=\\d)", ""))
                        .collect(Collectors.joining(","));
        for (int i = 0; i < lines.size(); i++) {
            RandomOptions.Line line = lines.get(i);
            if (line.setting().matches(".*(vlarb_low|sl2vl)")) {
                String claimed = on(i + 1, findings)
                        .flatMap(found -> Pattern.compile("programs (\\d\\S*)$")
                                .matcher(found.message())
                                .results())
                        .map(said -> said.group(1))
                        .findFirst()
                        .orElse(line.meant());
                assertEquals(
                        weighted.apply(port.get(line.setting().endsWith("sl2vl") ? 2 : 0)),
                        weighted.apply(claimed),
                        line.setting() + " of " + story);
            }
        }
    }
}
