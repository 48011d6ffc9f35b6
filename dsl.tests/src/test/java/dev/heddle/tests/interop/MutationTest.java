package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleDumps;
import dev.heddle.tests.support.SampleMeasurements;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Damaged inputs get diagnostics, never an internal error or a hang. {@code -Dheddle.mutations=10000} is the full set. */
class MutationTest {
    private static final int MUTATIONS = Integer.getInteger("heddle.mutations", Checkout.effort(50, 150));
    private static final Duration HANG = Duration.ofMinutes(1);
    private static final List<String> INSERTS = List.of(
            "0",
            "-1",
            "255",
            "65536",
            "99999999999999999999",
            "1e99",
            "0x",
            "\"",
            "'",
            "#",
            "\n",
            "\r",
            " ",
            "\t",
            "\0",
            "[",
            "]",
            "(",
            ")",
            "{",
            "}",
            ",",
            ":",
            ";",
            "=",
            "..",
            "\\",
            "%s",
            "$1",
            "\uFEFF",
            "\u2028",
            "\u0085",
            "٣",
            "名",
            "😀",
            "null");

    @TempDir
    private Path scratch;

    /** A reader, the file that it is given, and valid contents of that. */
    private record Reader(String name, String file, List<String> seeds, Function<Path, Cli> command) {}

    private static List<String> texts(Stream<Path> files) {
        return files.map(file -> {
                    try {
                        return Files.readString(file);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .toList();
    }

    /** What an importer prints must itself be readable. */
    private Cli importAndCheck(String kind, Path file) {
        Cli imported = Cli.run("import", kind, file, "--debug");
        if (imported.status() != 0) {
            return imported;
        }
        Cli check = Cli.run("check", "--debug", Checkout.write(scratch.resolve("imported.fabric"), imported.out()));
        assertFalse(check.out().contains("[syntax]"), check::out);
        return check;
    }

    private List<Reader> readers() {
        List<Path> models = Stream.of(
                        "substation",
                        "wired",
                        "torus",
                        "lane_queue",
                        "three_papers",
                        "reservations",
                        "tenants",
                        "storage_and_job")
                .map(Checkout::example)
                .toList();
        Stream<Path> configurations = models.stream()
                .limit(4)
                .map(model ->
                        Path.of(Cli.run("generate", model, "--out", scratch.resolve(model.getFileName() + ".runs"))
                                .succeeded()
                                .out()
                                .lines()
                                .findFirst()
                                .orElseThrow()));

        Path traced = Checkout.write(
                scratch.resolve("traced.fabric"),
                "fabric F { topology = mesh(4) } experiment E on F { traffic T { trace = \"trace.csv\" } }");
        Path scheduled = Checkout.write(
                scratch.resolve("scheduled.fabric"),
                "fabric F { topology = mesh(4) } experiment E on F { job J { work = goal(\"s.goal\") } }");

        Function<Path, Cli> check = file -> Cli.run("check", "--debug", file);
        return List.of(
                new Reader("language", "m.fabric", texts(models.stream()), check),
                new Reader("configuration", "c.json", texts(configurations), check),
                new Reader(
                        "trace",
                        "trace.csv",
                        List.of(
                                "time,source,destination,size\n0,1,2,4\n# a comment\n7,\"3\",0,1\n",
                                "A title\n# size;src;dst;time;note\n4;1;2;1.0e+01;\"a\"\n"),
                        file -> check.apply(traced)),
                new Reader(
                        "goal",
                        "s.goal",
                        List.of(
                                "num_ranks 2\nrank 0 {\nw: calc 500 cpu 1\na: send 40b to 1 tag 7 nic 0\nr: recv 8b from -1 tag 8\na requires w\nr irequires a\n}\n"
                                        + "/* the other */\nrank 1 {\ng: recv 40b from 0 tag 7\np: send 8b to 0 tag 8 // back\np requires g\n}\n"),
                        file -> check.apply(scheduled)));
    }

    private List<Reader> importReaders() {
        Path anynet = Checkout.write(
                scratch.resolve("any.cfg"), "topology = anynet; routing_function = min; network_file = any.net;");
        return List.of(
                new Reader(
                        "booksim",
                        "b.cfg",
                        texts(Checkout.list(Checkout.RESOURCES.resolve("booksim"), ".cfg").stream()
                                .filter(file -> !file.toString().contains("anynet"))),
                        file -> importAndCheck("booksim", file)),
                new Reader(
                        "anynet",
                        "any.net",
                        List.of("router 0 node 0 node 1 router 1 5\nrouter 1 node 2 router 2\nrouter 2 node 3\n"),
                        file -> importAndCheck("booksim", anynet)),
                new Reader(
                        "edges",
                        "g.edges",
                        List.of("# a ring\n0 1\n1 2\n2 3\n3 0\n", "0,0 0,1\n0,1 1,1\n", "3 2 3\n0 3\n1 3\n2 4\n3 4\n"),
                        file -> importAndCheck("edges", file)),
                new Reader(
                        "dimacs",
                        "g.gph",
                        List.of("c a ring\np edge 3 3\ne 1 2\ne 2 3\ne 3 1\n"),
                        file -> importAndCheck("dimacs", file)),
                new Reader(
                        "perftest",
                        "out.txt",
                        List.of(SampleMeasurements.WRITE_BW, SampleMeasurements.SEND_LAT),
                        file -> importAndCheck("perftest", file)),
                new Reader(
                        "osu", "out.txt", List.of(SampleMeasurements.OSU_LATENCY), file -> importAndCheck("osu", file)),
                new Reader(
                        "nccl_tests",
                        "out.txt",
                        List.of(SampleMeasurements.ALL_REDUCE),
                        file -> importAndCheck("nccl_tests", file)));
    }

    private List<Reader> clusterReaders() {
        Path routed = SampleDumps.routedModel(scratch);
        Checkout.write(scratch.resolve("tables.dump"), SampleDumps.Tables.LFTS.routing(7, 1));
        Function<Path, Cli> discover = file -> {
            Cli diff = Cli.run("diff", "--debug", routed, file);
            return diff.status() > 1 ? diff : importAndCheck("ibnetdiscover", file);
        };
        return List.of(
                new Reader("ibnetdiscover", "d.txt", List.of(SampleDumps.NODES), discover),
                new Reader("ibnetdiscover -p", "d.txt", List.of(SampleDumps.PORTS), discover),
                new Reader("ibsim", "d.txt", List.of(SampleDumps.NET), discover),
                new Reader(
                        "opensm", "opensm.conf", List.of(SampleDumps.OPENSM), file -> importAndCheck("opensm", file)),
                new Reader(
                        "partitions",
                        "partitions.conf",
                        List.of(PolicyFilesTest.PARTITIONS),
                        file -> importAndCheck("opensm", file)),
                new Reader(
                        "qos policy",
                        "qos-policy.conf",
                        List.of(PolicyFilesTest.POLICY.replace("partition: Red", "node-type: CA")),
                        file -> importAndCheck("opensm", file)),
                new Reader(
                        "slurm",
                        "topology.conf",
                        List.of(
                                "SwitchName=a1 Nodes=n[01-04,7]\nSwitchName=a2 Nodes=m1 LinkSpeed=4\nSwitchName=top \\\n Switches=a[1-2]\n"),
                        file -> Cli.run("check", "--debug", file)),
                new Reader(
                        "tables",
                        "tables.dump",
                        Stream.of(SampleDumps.Tables.values())
                                .map(form -> form.routing(7, 1))
                                .toList(),
                        file -> Cli.run("check", "--debug", routed)));
    }

    @TestFactory
    Stream<DynamicTest> noMutationBreaksAReader() {
        return Stream.of(readers(), importReaders(), clusterReaders())
                .flatMap(List::stream)
                .map(reader -> DynamicTest.dynamicTest(reader.name(), () -> {
                    Set<Integer> statuses = new TreeSet<>();
                    for (int seed = 0; seed < MUTATIONS; seed++) {
                        SplittableRandom random = new SplittableRandom(seed);
                        String text = reader.seeds().get(seed % reader.seeds().size());
                        for (int edits = seed == 0 ? 0 : random.nextInt(1, 4); edits > 0 && !text.isEmpty(); edits--) {
                            text = mutate(text, random);
                        }
                        Path file = Files.write(scratch.resolve(reader.file()), text.getBytes(StandardCharsets.UTF_8));
                        String input = "seed " + seed + ":\n" + text + "\n";
                        Cli outcome = assertTimeoutPreemptively(
                                HANG, () -> reader.command().apply(file), input);
                        assertTrue(
                                outcome.status() == 0
                                        || (outcome.status() == 1
                                                && (outcome.out() + outcome.err()).contains("error[")),
                                () -> input + outcome.err());
                        statuses.add(outcome.status());
                    }
                    assertEquals(Set.of(0, 1), statuses, "the inputs must reach both ends");
                }));
    }

    private static String mutate(String text, SplittableRandom random) {
        List<MatchResult> parts = Pattern.compile(
                        List.of("(?s).", "\\w+", "\\d+", ".*\n").get(random.nextInt(4)))
                .matcher(text)
                .results()
                .toList();
        if (parts.isEmpty()) {
            return text;
        }
        MatchResult part = parts.get(random.nextInt(parts.size()));
        String other = parts.get(random.nextInt(parts.size())).group();
        String insert = INSERTS.get(random.nextInt(INSERTS.size()));
        String replacement = List.of(
                        "",
                        other,
                        other,
                        part.group() + part.group(),
                        insert,
                        insert + part.group(),
                        part.group() + insert)
                .get(random.nextInt(7));
        return text.substring(0, part.start())
                + (random.nextInt(40) == 0 ? "" : replacement + text.substring(part.end()));
    }
}
