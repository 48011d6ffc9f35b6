package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Defaults and figures that could mislead, each against what arithmetic says of its model. */
class HonestResultsTest {
    @TempDir
    private Path scratch;

    private Path model(String text) {
        return Checkout.write(scratch.resolve("m.fabric"), text);
    }

    private static final String DRAGONFLY = """
        param algorithm = ugal
        fabric D { topology = dragonfly(hosts = 2)  routing = algorithm  switches { channels = 4  buffer = %d flits } }
        experiment Worst on D {
          traffic T { pattern = next_group  load = 0.2 }
          sweep algorithm = [minimal, %s]
          warmup = 1000 cycles  measure = 2000 cycles
        }""";

    @ParameterizedTest
    @CsvSource({"4, 1", "8, 1.25", "32, 2"})
    void ugalBeatsMinimalRoutingOnItsWorstCaseWithAnyBuffers(int buffer, double factor) {
        JsonNode runs = Cli.runs(model(DRAGONFLY.formatted(buffer, "ugal")));
        assertTrue(
                Cli.metric(runs.get(1), "accepted") > factor * Cli.metric(runs.get(0), "accepted"),
                runs.findValuesAsText("accepted").toString());
    }

    @Test
    void theWarningOfABiasComesExactlyWhenNoPacketCanTakeADetour() {
        JsonNode runs = Cli.runs(model(DRAGONFLY.formatted(8, "ugal(bias = 16 flits)")));
        assertEquals(List.of("bias-too-large"), Cli.rules(scratch.resolve("m.fabric")));
        assertTrue(Cli.metric(runs.get(1), "hops.mean") <= 4, "a minimal path visits at most four switches");
        assertEquals(List.of(), Cli.rules(model(DRAGONFLY.formatted(8, "ugal(bias = 15 flits)"))));
    }

    @ParameterizedTest
    @CsvSource({
        "'', 0 cycles, 0.4, 1",
        "'', 8000 cycles, 0.2, 0.5",
        "standard = infiniband(EDR), 0 us, 0.4, 1",
        "standard = infiniband(EDR), 600 us, 0.2, 0.5"
    })
    void utilisationIsAShareOfTheLinksPresentRate(String standard, String from, double load, double expected) {
        JsonNode run = Cli.runs(model("""
        fabric C { topology = mesh(2)  %s }
        faults Narrow on C { at %s degrade link 0 -- 1 to 25%% }
        experiment E on C { traffic Far { from = 0  pattern = hotspot(1)  load = %s }  faults = Narrow }""".formatted(standard, from, load))).get(0);
        assertEquals(expected, Cli.metric(run, "utilisation.max"), 0.04);
        assertTrue(
                run.at("/busiest_links/0/link").asText().matches("switch\\[0]:\\d -> switch\\[1]"),
                run.get("busiest_links").toString());
    }

    @ParameterizedTest
    @CsvSource({"4 KiB, 1, 13", "256 B, 1, 13", "4 KiB, 0.125, 4"})
    void theLanesOfASlowHostShareItsLimitWhateverTheTablesSay(String packet, double load, double expected) {
        Path model = model("""
        qos Q {
          lane Hi = 0  lane Lo = 1  level First = 0 on Hi  level Second = 1 on Lo
          arbitration { high = [Hi: 255]  low = [Lo: 255]  high_limit = 255 }
        }
        fabric F { standard = infiniband(QDR)  topology = fat_tree(2, 1)  hosts { injection_limit = 26 Gbps }  qos = Q }
        experiment E on F {
          traffic A { level = First  from = 1  pattern = hotspot(0)  load = 1 }
          traffic B { level = Second  from = 1  pattern = hotspot(0)  load = %s  packet = %s }
          measure = 10 ms
        }""".formatted(load, packet));
        JsonNode run = Cli.runs(model).get(0);
        assertEquals(expected, Cli.metric(run, "B.throughput"), 0.3);
        assertEquals(26, Cli.metric(run, "throughput"), 0.05);
    }

    @Test
    void theDefaultPlacementKeepsEveryPodInOneRackAndByGroupStaysAsItWas() {
        JsonNode runs = Cli.runs(model("""
        fabric Tree { topology = fat_tree(arity = 7, levels = 3, pods = 12) }
        layout Default on Tree { racks = 14 }
        layout Consecutive on Tree { racks = 14  placement = by_group }"""));
        assertTrue(Cli.metric(runs.get(0), "cable.local_share") >= 0.5, "half of the links are within a pod");
        assertEquals("by_pod", runs.at("/0/auto/placement").asText());
        assertEquals(360_945, Cli.metric(runs.get(1), "cable.cost"), 1);
    }

    @ParameterizedTest
    @CsvSource({"3, 3, 5", "2, 4, 6", "4, 3, 48", "4, 3, 1"})
    void podsNeverUnbalanceTheRacks(int arity, int levels, int racks) {
        JsonNode run = Cli.runs(model("fabric T { topology = fat_tree(%d, %d) } layout L on T { racks = %d }"
                        .formatted(arity, levels, racks)))
                .get(0);
        IntSummaryStatistics sizes = run.get("racks")
                .valueStream()
                .mapToInt(rack -> rack.get("switches").asInt())
                .summaryStatistics();
        assertEquals(Cli.metric(run, "switches"), sizes.getSum());
        assertTrue(sizes.getMax() - sizes.getMin() <= 1, sizes.toString());
    }

    @Test
    void resultsNameWhatEachAutoChose() {
        Path model = model("""
        param cut = none
        fabric T { topology = torus(4, 4) }
        faults Cut on T { at 10 cycles fail link 0 -- 1 }
        experiment E on T { traffic A { load = 0.1 }  faults = cut  sweep cut = [none, Cut]  measure = 100 cycles }
        qos Q { lane L = 0  level S = 0 on L  arbitration = auto }
        fabric S { standard = infiniband(EDR)  topology = fat_tree(2, 2)  qos = Q }
        experiment I on S { traffic A { load = 0.1 } }""");
        JsonNode runs = Cli.runs(model);
        assertEquals(List.of("dimension_order", "fault_tolerant", "up_down"), runs.findValuesAsText("routing"));
        assertTrue(
                runs.at("/2/auto/arbitration").asText().contains("low = [L: "),
                runs.get(2).get("auto").toString());
        Cli.run("run", model).failedWith(0, "auto chose at cut = Cut: routing = fault_tolerant");
    }

    @ParameterizedTest
    @ValueSource(strings = {"interval = 100 cycles", "throttle = none"})
    void theSeriesOfATraceRunUntilItsLastPacketArrives(String setting) {
        Checkout.write(scratch.resolve("t.csv"), "0,1,0,400\n0,2,0,400\n10,3,0,400\n");
        JsonNode series = Cli.runs(
                        model("fabric T { topology = mesh(2, 2) } experiment E on T { traffic A { trace = \"t.csv\" } "
                                + setting + " }"))
                .at("/0/series/accepted");
        double interval = series.at("/1/0").asDouble();
        assertEquals(1200, series.get(series.size() - 1).get(0).asDouble(), interval);
        assertEquals(
                1200,
                series.valueStream()
                        .mapToDouble(point -> point.get(1).asDouble() * interval * 3)
                        .sum(),
                1e-6,
                "all flits of three sources");
    }
}
