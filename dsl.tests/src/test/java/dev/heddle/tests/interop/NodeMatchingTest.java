package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code diff} finds the planned nodes in a dump. */
class NodeMatchingTest {
    @TempDir
    private Path scratch;

    /** Two leaves, and machines with a rail to each. Those that are named have their two cables swapped. */
    private static String dump(int machines, Set<Integer> swapped) {
        StringBuilder rows = new StringBuilder();
        for (int machine = 0; machine < machines; machine++) {
            for (int rail = 0; rail < 2; rail++) {
                int leaf = swapped.contains(machine) ? 1 - rail : rail;
                String onLeaf = "SW %d %d 0x%d".formatted(leaf + 1, machine + 1, leaf + 1);
                String onHost = "CA %d 1 0x1%d%d".formatted(10 + 2 * machine + rail, machine, rail);
                String description = "gpu0%d mlx5_%d".formatted(machine, rail);
                rows.append("%s 4x EDR - %s ( 'leaf%d' - '%s' )\n".formatted(onLeaf, onHost, leaf, description));
                rows.append("%s 4x EDR - %s ( '%s' - 'leaf%d' )\n".formatted(onHost, onLeaf, description, leaf));
            }
        }
        return rows.toString();
    }

    private Cli diff(String hosts, String dump, String format) {
        return Cli.run(
                "diff",
                Checkout.write(
                        scratch.resolve("plan.fabric"),
                        "fabric F { standard = infiniband switch leaf[2] " + hosts + " }"),
                Checkout.write(scratch.resolve("found.txt"), dump),
                "--format",
                format);
    }

    private List<String> moved(String hosts, String dump) {
        JsonNode differences = diff(hosts, dump, "json").json().get("differences");
        assertEquals(Collections.nCopies(differences.size(), "moved"), differences.findValuesAsText("kind"));
        return differences.findValuesAsText("planned");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "host gpu0[2] link gpu0[0] -- leaf[0] link gpu0[1] -- leaf[1]",
                "host a { description = \"gpu00 mlx5_0\" } host b { description = \"gpu00 mlx5_1\" } link a -- leaf[0] link b -- leaf[1]",
                "host a { description = \"gpu00\" } host b { description = \"gpu00\" } link a -- leaf[0] link b -- leaf[1]",
                "host n[2] link n[0] -- leaf[0] link n[1] -- leaf[1]"
            })
    void twoSwappedRailsAreFoundHoweverThePlanNamesThem(String hosts) {
        assertEquals(List.of(), moved(hosts, dump(1, Set.of())));
        assertEquals(2, moved(hosts, dump(1, Set.of(0))).size());
    }

    @Test
    void theOrderOfMostMachinesCountsAsPlanned() {
        String hosts = "host n[8] for i in 0..3, r in 0..1 { link n[2 * i + r] -- leaf[r] }";
        List<String> third = List.of("leaf[0]:3 -- n[4]:1 4xEDR", "leaf[1]:3 -- n[5]:1 4xEDR");
        assertEquals(third, moved(hosts, dump(4, Set.of(2))));
        assertEquals(third, moved(hosts, dump(4, Set.of(0, 1, 3))));
        diff(hosts, dump(4, Set.of()), "text").failedWith(0, "neither a GUID nor a name identifies 8 nodes");
    }

    @Test
    void eachUnmatchedNodeHasItsReason() {
        String hosts = "host gpu0 { guid = \"0x99\" } host spare link gpu0 -- leaf[0]:1 link spare -- leaf[1]:5";
        Cli text = diff(hosts, dump(1, Set.of()), "text");
        text.failedWith(
                1,
                "gpu0 is only in the plan: the dump lacks its GUID 0x0000000000000099, and its name fits several nodes, on lines 2 and 4");
        text.failedWith(1, "spare is only in the plan: it has no `guid`, no description in the dump fits its name");
        text.failedWith(
                1,
                "on line 2: no planned node has its GUID, its description `gpu00 mlx5_0` fits gpu0, but does not single it out");
        assertEquals(
                4,
                diff(hosts, dump(1, Set.of()), "json").json().get("unmatched").size());
    }
}
