package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.run.RunOutcome;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Latencies by dimension, narrow links, classes of traffic, and energy. */
class ChipletTest {
    private static final String WINDOW = "'warmup': '1000 cycles', 'measure': '4000 cycles'";

    private static String twoSwitches(String link) {
        return Models.wired(2, 2, List.of(new int[] {0, 1}), "")
                .replace("'indices': [1]}}]", "'indices': [1]}, 'settings': {" + link + "}}]");
    }

    private static double latency(String fabric, String row) {
        return Models.metric(Models.run(fabric, "", Models.trace(row)), "latency.mean");
    }

    @Test
    void eachDimensionHasItsOwnLatency() {
        String stack = Models.generated(
                Models.call("mesh", 2, 2, 2), "'links': {'latency': ['1 cycle', '3 cycles', '7 cycles']}");
        double alongX = latency(stack, "0,0,1,1");
        assertEquals(List.of(alongX + 2, alongX + 6), List.of(latency(stack, "0,0,2,1"), latency(stack, "0,4,0,1")));
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 25, 40})
    void aNarrowLinkCarriesItsShareAndIsThenAlwaysBusy(int percent) {
        RunOutcome outcome = Models.run(
                twoSwitches("'width': '" + percent + "%'"),
                WINDOW,
                "'load': 1, 'pattern': 'bit_complement', 'packet': '4 flits'");
        assertEquals(percent / 100.0, Models.metric(outcome, "accepted"), 0.002);
        assertEquals(1, Models.metric(outcome, "utilisation.max"), 0.005);
    }

    @Test
    void onAHalfWidthLinkEachFlitTakesOneCycleMore() {
        String narrow = twoSwitches("'width': '50%'");
        assertEquals(latency(twoSwitches(""), "0,0,1,1") + 1, latency(narrow, "0,0,1,1"));
        assertEquals(latency(narrow, "0,0,1,6") + 20, latency(narrow, "0,0,1,16"));
    }

    /** A channel of 2 flits carries 2 in each round trip of a credit, so a traffic's rate tells how many it has. */
    @Test
    void aTrafficUsesOnlyItsOwnChannels() {
        String line = Models.generated(
                Models.call("mesh", 2),
                "'switches': {'channels': 4, 'buffer': '2 flits'}, 'links': {'latency': '20 cycles'}");
        RunOutcome outcome = Models.run(
                line,
                WINDOW,
                "'load': 1, 'pattern': 'bit_complement', 'channels': [0, 1, 2]",
                "'load': 1, 'pattern': 'bit_complement', 'channels': 3");
        assertEquals(3, Models.metric(outcome, "T0.accepted") / Models.metric(outcome, "T1.accepted"), 0.1);
    }

    @Test
    void aHighTrafficKeepsItsLatencyBesideOneThatOverloadsTheFabric() {
        String mesh = Models.generated(
                Models.call("mesh", 4, 4), "'switches': {'channels': 4, 'switch_allocator': 'separable_input_first'}");
        String light = "'load': 0.02, 'packet': '8 flits', 'channels': [0, 1]";
        String heavy = "'load': 1, 'packet': '8 flits', 'channels': [2, 3]";
        double alone = Models.metric(Models.run(mesh, WINDOW, light), "latency.mean");
        assertEquals(
                alone,
                Models.metric(Models.run(mesh, WINDOW, light + ", 'priority': 'high'", heavy), "T0.latency.mean"),
                0.02 * alone);
        assertTrue(Models.metric(Models.run(mesh, WINDOW, light, heavy), "T0.latency.mean") > 1.3 * alone);
    }

    /** Five flits pass three switches, two links of 2 mm and two of 1 mm. */
    @Test
    void energyIsThePriceOfEachEvent() {
        String line = Models.generated(
                Models.call("mesh", 3),
                "'links': {'latency': '2 cycles'}, 'energy': {'$call': 'activity', 'buffer': '2 pJ', 'crossbar': '500 fJ', 'link_per_mm': '0.25 pJ', 'static_power': '4 mW', 'cycle': '0.5 ns'}");
        RunOutcome outcome = Models.run(line, "'measure': '100 cycles'", Models.trace("0,0,2,5"));
        double[] parts = {3 * 2, 3 * 0.5, 6 * 0.25, 3 * 4 * 0.5 * 100 / 5};
        assertArrayEquals(
                parts,
                Stream.of("buffers", "crossbars", "links", "static")
                        .mapToDouble(part -> Models.metric(outcome, "energy." + part))
                        .toArray(),
                1e-9);
        assertEquals(DoubleStream.of(parts).sum(), Models.metric(outcome, "energy.per_flit"), 1e-9);
    }
}
