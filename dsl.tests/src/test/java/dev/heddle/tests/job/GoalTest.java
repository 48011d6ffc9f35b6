package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoalTest {
    private static final String EXAMPLE = """
            num_ranks 2
            rank 0 {
            work: calc 500
            ask: send 4096b to 1 tag 7
            reply: recv 8b from 1 tag 8
            ask requires work
            reply irequires ask
            }
            rank 1 {
            get: recv 4096b from 0 tag 7
            put: send 8b to 0 tag 8
            put requires get
            }
            """;
    private static final String JOB = "job J { work = goal(\"s.goal\") }";

    @TempDir
    private Path scratch;

    private double time(String schedule, String engine) {
        Checkout.write(scratch.resolve("s.goal"), schedule);
        return Cli.metric(JobModels.run(scratch, JobModels.edrHub(4, ""), "engine = " + engine + " " + JOB), "J.time");
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aRequestAndItsReplyTakeTheirTimesInTurn(String engine) {
        assertEquals(500 + (4096 + 8 + 2 * 26) / JobModels.RATE + 2 * JobModels.LATENCY, time(EXAMPLE, engine), 0.01);
    }

    @Test
    void aFileMayBeSavedAndTypedInManyWays() {
        double plain = time(EXAMPLE, "flow");
        for (String variant : List.of(
                "\uFEFF" + EXAMPLE.replace("\n", "\r\n"),
                EXAMPLE.replace("\n", "\r"),
                "// A title\n\n" + EXAMPLE.replace("\n", " // note\n\t  ").replace("4096b", "4096 /* bytes */ B"),
                EXAMPLE.toUpperCase(Locale.ROOT).strip(),
                EXAMPLE.replace("tag 7", "nic 0 cpu 0 tag 7").replace("from 1 tag 8", "from -1 tag -1"))) {
            assertEquals(plain, time(variant, "flow"), variant);
        }
    }

    @Test
    void eachCpuCalculatesOneThingAtATime() {
        assertEquals(700, time("num_ranks 1 rank 0 {\ncalc 300\ncalc 400\ncalc 600 cpu 1\n}", "flow"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            num_ranks 2     | ranks 2                       | line 1: expected `num_ranks`
            num_ranks 2     | num_ranks 3                   | line 13: the file ends without a block for rank 2
            num_ranks 2     | num_ranks 99999999999999999999 | line 1: the number of ranks must be from 1 to 1048576
            rank 1 {        | rank 0 {                      | line 9: rank 0 has a block already
            calc 500        | calc 500.5                    | line 3: expected the end of the line, but found `.`
            calc 500        | sleep 500                     | line 3: there is no operation `sleep`
            calc 500        | calc 500 /*                   | line 3: this comment never ends
            4096b to 1      | 4096 to 1                     | line 4: expected `b`, but found `to`
            4096b to 1      | 4096b to 2                    | line 4: a rank must be from 0 to 1, but is 2
            to 1 tag 7      | to 1 tag 7 tag 7              | line 4: `tag` is given twice
            reply:          | ask:                          | line 5: rank 0 has a label `ask` already
            requires work   | requires get                  | line 6: there is no label `get`
            requires work   | requires ask                  | line 4: this operation requires itself
            requires work   | requires reply                | the dependencies form a cycle
            to 1 tag 7      | to 1 tag 6                    | line 4: nobody receives this send from rank 0 to rank 1 with tag 6
            calc 500        | recv 1b from -1 tag 9         | line 3: nobody sends a message for this receive of rank 0
            reply irequires ask | ask requires reply        | line 5: the ranks wait for each other in a cycle
            """)
    void aDamagedFileGetsAMessageWithItsLine(String sound, String damaged, String message) {
        Checkout.write(scratch.resolve("s.goal"), EXAMPLE.replace(sound, damaged));
        Cli.run("check", JobModels.save(scratch, JobModels.edrHub(4, ""), JOB)).failedWith(1, message);
    }

    @Test
    void aFileThatIsCutShortAnywhereIsRefused() {
        Path model = JobModels.save(scratch, JobModels.edrHub(2, ""), JOB);
        for (int length = 0; length < EXAMPLE.strip().length(); length += Checkout.effort(11, 1)) {
            Checkout.write(scratch.resolve("s.goal"), EXAMPLE.substring(0, length));
            Cli.run("check", model).failedWith(1, "s.goal, line ");
        }
    }

    /** With a wildcard, only the run can tell. */
    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void ranksThatWaitForEachOtherLeaveTheJobUnfinished(String engine) {
        Checkout.write(
                scratch.resolve("s.goal"),
                EXAMPLE.replace("reply irequires ask", "ask requires reply").replace("from 1", "from -1"));
        Cli.run("run", JobModels.save(scratch, JobModels.edrHub(2, ""), "engine = " + engine + " " + JOB))
                .failedWith(1, "unfinished: in J, rank 0 on node[0] waits in `goal` for the `recv` in line 5");
    }

    /** Message i has size i, and may depend on any earlier operation of its rank. */
    @Test
    void everyMessageStartsExactlyWhenWhatItWaitsForIsOver() throws IOException {
        int ranks = 4;
        int messages = 60;
        for (int seed = 0; seed < Checkout.effort(10, 50); seed++) {
            Random random = new Random(seed);
            List<List<String>> labels =
                    Stream.<List<String>>generate(ArrayList::new).limit(ranks).toList();
            List<StringBuilder> blocks =
                    Stream.generate(StringBuilder::new).limit(ranks).toList();
            List<List<String>> awaited = new ArrayList<>();
            for (int i = 0; i < messages; i++) {
                int from = random.nextInt(ranks);
                int to = (from + 1 + random.nextInt(ranks - 1)) % ranks;
                awaited.add(labels.get(from).stream()
                        .filter(any -> random.nextInt(8) == 0)
                        .toList());
                blocks.get(from).append("s%d: send %1$db to %d tag %1$d\n".formatted(i, to));
                for (String label : awaited.get(i)) {
                    blocks.get(from).append("s%d requires %s\n".formatted(i, label));
                }
                blocks.get(to)
                        .append("r%d: recv %1$db from %d tag %1$d\n".formatted(i, random.nextBoolean() ? from : -1));
                labels.get(from).add("s" + i);
                labels.get(to).add("r" + i);
            }
            Checkout.write(
                    scratch.resolve("s.goal"),
                    IntStream.range(0, ranks)
                            .mapToObj(rank -> "rank " + rank + " {\n" + blocks.get(rank) + "}\n")
                            .collect(Collectors.joining("", "num_ranks " + ranks + "\n", "")));
            RandomDelays run = new RandomDelays(ranks, seed);
            run.run(
                    JobModels.plan(scratch, JobModels.edrHub(ranks, ""), JOB)
                            .jobs()
                            .all()
                            .get(0)
                            .steps()
                            .get(0)
                            .phases()
                            .get(0),
                    rank -> 0);
            assertStarts(run.sent, awaited);
        }
    }

    private static void assertStarts(List<RandomDelays.Sent> sent, List<List<String>> awaited) {
        Map<String, Long> ends = new HashMap<>();
        for (RandomDelays.Sent message : sent) {
            assertNull(ends.put("s" + message.transfer().size(), message.left()));
            ends.put("r" + message.transfer().size(), message.arrival());
        }
        assertEquals(awaited.size(), sent.size());
        for (RandomDelays.Sent message : sent) {
            assertEquals(
                    awaited.get((int) message.transfer().size()).stream()
                            .mapToLong(ends::get)
                            .max()
                            .orElse(0),
                    message.start());
        }
    }
}
