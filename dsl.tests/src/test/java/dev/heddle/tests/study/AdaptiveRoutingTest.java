package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code routing = adaptive} carries. A flit switch has a speedup here, since its crossbar would be the limit otherwise. */
class AdaptiveRoutingTest {
    private static final String INFINIBAND = "standard = infiniband(NDR)";
    private static final String FLITS = "switches { internal_speedup = 2 }";

    @TempDir
    private Path scratch;

    private JsonNode run(String model) {
        return Cli.runs(Checkout.write(scratch.resolve("model.fabric"), model)).get(0);
    }

    private JsonNode permutation(boolean infiniband, String topology, String pattern, String fault) {
        return run("""
                fabric F { %s  topology = %s  routing = adaptive }
                faults Cut on F { %s }
                experiment E on F { traffic T { load = 0.9  pattern = %s }  faults = Cut  %s }
                """.formatted(
                infiniband ? INFINIBAND : FLITS,
                topology,
                fault.isEmpty() ? "" : (infiniband ? "subnet_manager_delay = 1 us  at 0 us " : "at 0 cycles ") + fault,
                pattern,
                infiniband ? "warmup = 150 us  measure = 100 us" : "warmup = 1000 cycles  measure = 1000 cycles"));
    }

    static Stream<Arguments> trees() {
        return Stream.of("leaf_spine(32, 8)", "fat_tree(4, 3)", "leaf_spine(512, 32)", "leaf_spine(432, 12)")
                .limit(Checkout.effort(2, 4))
                .flatMap(tree -> Stream.of(Arguments.of(true, tree), Arguments.of(false, tree)));
    }

    @ParameterizedTest
    @MethodSource("trees")
    void aFullTreeCarriesAPermutation(boolean infiniband, String tree) {
        JsonNode run = permutation(infiniband, tree, "random_permutation", "");
        assertEquals(1, Cli.metric(run, "accepted") / Cli.metric(run, "offered"), 0.01);
    }

    /** The leaf's remaining uplinks limit what its hosts send and what they receive, at worst to their share of those links. */
    @ParameterizedTest
    @CsvSource({"true, 128, 16", "false, 128, 16", "true, 256, 16"})
    void withoutAnUplinkItCarriesWhatTheOthersAllow(boolean infiniband, int hosts, int ports) {
        JsonNode run = permutation(
                infiniband,
                "leaf_spine(%d, %d)".formatted(hosts, ports),
                "random_permutation",
                "fail link leaf[0]:" + ports + " -- spine[7]");
        assertTrue(
                Cli.metric(run, "accepted") > 0.95 * 0.9,
                run.get("metrics").get("accepted").toString());
    }

    /** Four flows from one leaf have the same fixed uplink, and the other three uplinks are idle. */
    @Test
    void onlyTheNamedLevelsAdapt() {
        String model = """
                qos Q { lane Data = 0  level Ordered = 0 on Data  level Bulk = 1 on Data }
                fabric F { standard = infiniband(NDR)  topology = leaf_spine(32, 8)  qos = Q  routing = adaptive(%s) }
                experiment E on F {
                  traffic T { from = node[0..3]  pattern = hotspot([4, 8, 12, 16])  load = 0.6  level = %s }
                  warmup = 50 us  measure = 100 us
                }
                """;
        assertEquals(0.6, Cli.metric(run(model.formatted("Bulk", "Bulk")), "accepted"), 0.02);
        assertEquals(List.of(), Cli.rules(scratch.resolve("model.fabric")));
        assertEquals(0.25, Cli.metric(run(model.formatted("Bulk", "Ordered")), "accepted"), 0.01);
        assertEquals(List.of("link-overload"), Cli.rules(scratch.resolve("model.fabric")));
        Cli.run("check", Checkout.write(scratch.resolve("typo.fabric"), model.formatted("Bulc", "Bulk")))
                .failedWith(1, "there is no level `Bulc`");
    }
}
