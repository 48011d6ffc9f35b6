package dev.heddle.workload.traffic;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.value.RandomStreams;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrivalsTest {
    private static final int CYCLES = 2_000_000;

    /** Whether a packet is created in each cycle. */
    private static BitSet cycles(String arrivals, double load) {
        ExperimentPlan plan = Models.plan(
                Models.generated(Models.call("mesh", 2), ""),
                "",
                "'load': " + load + ", 'arrivals': " + Models.example(arrivals));
        PacketStream stream = plan.traffics().get("T0").open(0, CYCLES, RandomStreams.of(1));
        BitSet cycles = new BitSet();
        for (stream.advance(); stream.time < CYCLES; stream.advance()) {
            assertTrue(stream.time >= cycles.length(), "at most one packet per cycle, in order");
            cycles.set((int) stream.time);
        }
        return cycles;
    }

    /** After a packet the source is on; it stays on with 1 - 1 / on, and then sends at its peak rate. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bernoulli                               | 0.2 | 0.2
            bernoulli                               | 1   | 1
            periodic                                | 0.3 | 0
            on_off(on = 10 cycles, off = 30 cycles) | 0.2 | 0.72
            """)
    void theRateAndTheChanceOfAPacketRightAfterAnotherAreAsDefined(String arrivals, double load, double followed) {
        BitSet cycles = cycles(arrivals, load);
        assertEquals(load, (double) cycles.cardinality() / CYCLES, 0.003);
        assertEquals(
                followed,
                (double) cycles.stream().filter(cycle -> cycles.get(cycle + 1)).count() / cycles.cardinality(),
                0.005);
    }

    @Test
    void anAlignedPeriodKeepsTimeExactly() {
        assertArrayEquals(
                IntStream.range(0, CYCLES / 10).map(i -> 10 * i).toArray(),
                cycles("periodic(aligned = true)", 0.1).stream().toArray());
    }
}
