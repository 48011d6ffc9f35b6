package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.api.FabricBuilder;
import dev.heddle.api.Model;
import dev.heddle.api.PolicyBuilder;
import dev.heddle.api.StudyBuilder;
import dev.heddle.api.Values;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may talk, and which level a traffic or a job gets. */
class PolicyTest {
    private static final String MODEL = """
            qos Q { lane A = 0  level Bulk = 0 on A  level Io = 1 on A  level Backup = 2 on A  level Own = 3 on A }
            policy P {
              partition Red { key = 16  full = node[0..1] }
              partition Files { key = 32  full = node[3]  limited = hosts }
              application Nvme { port = 4420  level = Io }
              application Copy { from = node[2]  to = node[3]:1  level = Backup }
            }
            fabric F { standard = infiniband  topology = leaf_spine(4, 4, rails = 2)  qos = Q  policy = P }
            """;

    @TempDir
    private Path scratch;

    private Path model(String fabric, String sender) {
        return Checkout.write(
                scratch.resolve("m.fabric"),
                fabric + "experiment E on F { warmup = 0 us  measure = 50 us  " + sender + " }");
    }

    private Path traffic(String fabric, String settings) {
        return model(fabric, "traffic T { load = 0.1  " + settings + " }");
    }

    private static List<String> levelsUsed(Path model) {
        JsonNode run = Cli.runs(model).get(0);
        return Stream.of("Bulk", "Io", "Backup", "Own")
                .filter(level -> run.get("metrics")
                                .path("level." + level + ".packets.delivered")
                                .asInt()
                        > 0)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            from = node[0]  pattern = hotspot(node[0..1])                    # Bulk
            from = node[0]  pattern = hotspot(node[1])  application = Nvme   # Io
            from = node[2]  pattern = hotspot(node[3]:1)                     # Backup
            from = node[2]  pattern = hotspot(node[3]:2)                     # Bulk
            from = node[2]  pattern = hotspot(node[3])  application = Nvme   # Io
            from = node[2]  pattern = hotspot(node[3])  level = Own          # Own
            """)
    void aTrafficGetsTheLevelOfTheFirstApplicationThatMatches(String settings, String level) {
        assertEquals(List.of(level), levelsUsed(traffic(MODEL, settings)));
    }

    @Test
    void withoutApplicationsATrafficGetsItsPartitionsLevel() {
        String fabric = MODEL.replaceAll("application.*", "").replace("key = 32", "key = 32  level = Io");
        assertEquals(List.of("Io"), levelsUsed(traffic(fabric, "from = node[0]  pattern = hotspot(node[3])")));
        assertEquals(List.of("Bulk"), levelsUsed(traffic(fabric, "from = node[0]  pattern = hotspot(node[1])")));
    }

    @Test
    void aJobAndATraceAreHeldToThePolicyToo() {
        assertEquals(
                List.of("Io"),
                levelsUsed(model(MODEL, "job J { hosts = node[0..1]  work = allreduce(64 KiB)  application = Nvme }")));
        Cli.run("check", model(MODEL, "job J { hosts = node[1..2]  work = allreduce(64 KiB) }"))
                .failedWith(1, "node[1]:1 may not send to node[2]:1");
        Checkout.write(scratch.resolve("t.csv"), "0,node[0]:1,node[3]:1,64\n0,node[0]:1,node[2]:2,64\n");
        Cli.run("check", model(MODEL, "traffic T { trace = \"t.csv\" }"))
                .failedWith(1, "node[0]:1 may not send to node[2]:2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            from = node[2]:1  pattern = hotspot(node[2])                  # both are only limited members of `Default` and `Files`
            from = node[0]  pattern = hotspot(node[3])  partition = Red   # node[3]:1 is no member of `Red`
            from = node[0]  level = Own                                   # node[0]:1 may not send to node[2]:1
            from = node[2]  pattern = hotspot(node[3])                    # node[2]:1 to node[3]:2 gets the level `Bulk`, but node[2]:1 to node[3]:1 gets the level `Backup`
            application = Nvme  level = Io                                # remove `level` or `application`
            application = Nvmee                                           # did you mean `Nvme`?
            partition = Blue                                              # there is no partition `Blue`
            """)
    void aTrafficThatThePolicyCannotCarryIsRefused(String settings, String message) {
        Cli.run("check", traffic(MODEL, settings)).failedWith(1, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            key = 32            # key = "0x8010"                 # `Files` has the key of `Red`
            key = 32            # ipoib = true                   # a partition needs a `key`
            key = 32            # key = "20"                     # in quotes one like "0x1f"
            key = 32            # key = 32  rate = 90 Gbps       # must be one of 2.5, 5, 10
            node[3]  limited    # node[4]  limited               # there is no node[4]
            level = Io }        # level = 9 }                    # `Nvme` gets level 9, but the fabric's qos maps it to no lane
            Bulk = 0            # Bulk = 4                       # whatever matches no application gets level 0
            policy = P          # policy = Pp                    # there is no policy `Pp`
            application Copy    # application Nvme               # two applications have the name `Nvme`
            """)
    void aMistakeInThePolicyIsNamed(String right, String wrong, String message) {
        Cli.run("check", Checkout.write(scratch.resolve("m.fabric"), MODEL.replace(right, wrong)))
                .failedWith(1, message);
    }

    /** A 4x link counts at its signalling rate, and a group has 2 KiB and 10 Gbps unless it says otherwise. */
    @ParameterizedTest
    @CsvSource({
        "QDR, rate = 40 Gbps, 0",
        "QDR, rate = 56 Gbps, 1",
        "FDR, rate = 56 Gbps, 0",
        "'SDR, width = 1', ipoib = true, 1",
        "'EDR, mtu = 2 KiB', ipoib = true, 0",
        "'EDR, mtu = 2 KiB', mtu = 4 KiB, 1",
        "'EDR, mtu = 1 KiB', ipoib = true, 1"
    })
    void aBroadcastGroupMustFitTheLinks(String link, String group, int findings) {
        Path model = Checkout.write(
                scratch.resolve("m.fabric"),
                MODEL.replace("infiniband", "infiniband(" + link + ")").replace("key = 16", "key = 16  " + group));
        assertEquals(Collections.nCopies(findings, "partition-exceeds-link"), Cli.rules(model));
    }

    @Test
    void theBuildersMakeTheSamePolicy() throws IOException {
        FabricBuilder fabric = new FabricBuilder("F")
                .set("standard", "infiniband")
                .set("topology", Values.call("mesh", 2))
                .policy(new PolicyBuilder("P")
                        .set("default_level", 0)
                        .partition("Default", Map.of("full", "hosts"))
                        .application("A", Map.of("port", 987, "level", 0)));
        Path written = Checkout.write(scratch.resolve("m.fabric"), """
                policy P { default_level = 0  partition Default { full = hosts }  application A { port = 987  level = 0 } }
                fabric F { standard = infiniband  topology = mesh(2)  policy = P }
                experiment E on F { traffic T { load = 0.1  application = A } }""");
        assertEquals(
                Model.load(written).configurations(),
                Model.of(StudyBuilder.experiment("E", fabric).traffic("T", Map.of("load", 0.1, "application", "A")))
                        .configurations());
    }
}
