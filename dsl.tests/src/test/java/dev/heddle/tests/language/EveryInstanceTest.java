package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One finding hides no other: each instance is named, or counted and listed in the JSON. */
class EveryInstanceTest {
    @TempDir
    private Path scratch;

    private static final String TREE = """
        fabric F {
          standard = infiniband(HDR)  %s
          switch leaf[8]  switch spine[3]  host n[%d]
          for l in 0..7, i in 0..1 { link n[l * 2 + i] -- leaf[l] }
          for l in 0..7, s in 0..1 { link leaf[l] -- spine[s] }
          for l in %s { link leaf[l] -- spine[2] { %s } }
        }""";

    private List<String> messages(String model, String rule) {
        return Cli.run("check", "--format", "json", Checkout.write(scratch.resolve("m.fabric"), model))
                .json()
                .get("diagnostics")
                .valueStream()
                .filter(found -> found.get("rule").asText().equals(rule))
                .flatMap(found -> Stream.concat(
                        Stream.of(found.get("message")), found.path("others").valueStream()))
                .map(JsonNode::asText)
                .toList();
    }

    private static List<String> named(List<String> messages, String node) {
        return messages.stream()
                .map(message -> message.replaceFirst(".*?(" + node + "\\[\\d+]).*", "$1"))
                .distinct()
                .sorted()
                .toList();
    }

    @Test
    void everyShortLeaf() {
        List<String> messages = messages(TREE.formatted("", 16, "0..1", ""), "uneven-uplinks");
        assertEquals(
                IntStream.range(2, 8).mapToObj(leaf -> "leaf[" + leaf + "]").toList(), named(messages, "leaf"));
        assertTrue(messages.get(0).contains("(and 5 more like it)"));
        Cli.run("check", scratch.resolve("m.fabric"))
                .failedWith(0, "and 2 more, which `heddle check --format json` lists");
    }

    @Test
    void everySlowLinkOfALoop() {
        assertEquals(
                8,
                named(messages(TREE.formatted("", 16, "0..7", "speed = EDR"), "slow-link"), "leaf")
                        .size());
    }

    @Test
    void everyHostWithoutALink() {
        assertEquals(
                List.of("n[16]", "n[17]", "n[18]"),
                named(messages(TREE.formatted("", 19, "0..7", ""), "partition"), "n"));
    }

    @Test
    void everyOversubscribedLeaf() {
        assertEquals(
                List.of("leaf[6]", "leaf[7]"),
                named(
                        messages(TREE.formatted("max_oversubscription = 0.9", 16, "0..5", ""), "oversubscribed"),
                        "leaf"));
    }

    @Test
    void theHostsThatAreCutOffAndNotTheRest() {
        assertEquals(
                List.of("no path leads from n[1] to n[0]; packets that have no path are dropped at their source"),
                messages(
                        "fabric F { switch a  switch b  host n[4]  link n[0] -- a  for i in 1..3 { link n[i] -- b } }",
                        "partition"));
    }

    @Test
    void everySweepPointThatIsOutOfRange() {
        assertEquals(
                2,
                messages(
                                "param x = 0.1  fabric F { topology = mesh(2) }  experiment E on F { traffic T { load = x }  sweep x = 1..3 }",
                                "out-of-range")
                        .size());
    }
}
