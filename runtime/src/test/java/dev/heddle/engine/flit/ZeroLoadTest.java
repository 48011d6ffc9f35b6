package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Graphs;
import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.run.RunOutcome;
import dev.heddle.topology.Network;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A lone packet takes {@code 1 + 2 * host link + H * R + (H - 1) * link + (P - 1)} cycles over H switches. */
class ZeroLoadTest {
    @Property(tries = 300, seed = "1")
    void aLonePacketTakesExactlyTheClosedForm(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int routing = draw.between(0, 3);
        int channel = draw.between(1, 3);
        int crossbar = draw.between(1, 3);
        int traversal = draw.between(0, 3);
        boolean speculative = draw.between(0, 1) == 1;
        int link = draw.between(1, 20);
        int hostLink = draw.between(1, 3);
        int flits = draw.between(1, 12);
        String fabric =
                draw.fabric(2, true, """
                'switches': {'channels': 2, 'buffer': '12 flits', 'routing_delay': '%d cycles', 'speculative': %b,
                  'channel_allocation_delay': '%d cycles', 'switch_allocation_delay': '%d cycles',
                  'traversal_delay': '%d cycles'}, 'links': {'latency': '%d cycles', 'host_latency': '%d cycles'}
                """.formatted(routing, speculative, channel, crossbar, traversal, link, hostLink));
        Network network = Models.fabric(fabric).network();
        int from = draw.between(0, network.endpoints() - 1);
        int to = draw.between(0, network.endpoints() - 1);

        RunOutcome outcome =
                Models.run(fabric, "", Models.trace("%d,%d,%d,%d".formatted(draw.between(0, 5000), from, to, flits)));

        int visited =
                Graphs.distances(network).applyAsInt(network.switchOfEndpoint(from), network.switchOfEndpoint(to)) + 1;
        int perSwitch = routing + (speculative ? Math.max(channel, crossbar) : channel + crossbar) + traversal;
        assertEquals(visited, Models.metric(outcome, "hops.mean"));
        assertEquals(
                1 + 2 * hostLink + visited * perSwitch + (visited - 1) * link + flits - 1,
                Models.metric(outcome, "latency.mean"));
    }

    @Test
    void anInternalSpeedupOfTwoHalvesThePipeline() {
        RunOutcome outcome = Models.run(
                Models.generated(Models.call("mesh", 4), "'switches': {'internal_speedup': 2}"),
                "",
                Models.trace("0,0,3,1"));
        assertEquals(3 + 4 * 2 + 3, Models.metric(outcome, "latency.mean"));
    }

    /** The loop is {@code 2 + traversal + 2 * link + credit delay} cycles, and a buffer's worth passes in each. */
    @ParameterizedTest
    @CsvSource({"1, 0, 2", "2, 0, 3", "4, 3, 5"})
    void aShortBufferPassesOneBufferfulPerCreditLoop(int link, int creditDelay, int buffer) {
        String fabric = Models.generated(
                Models.call("mesh", 2),
                "'switches': {'buffer': '%d flits', 'credit_delay': '%d cycles'}, 'links': {'latency': '%d cycles'}"
                        .formatted(buffer, creditDelay, link));
        double shorter = Models.metric(Models.run(fabric, "", Models.trace("0,0,1," + 10 * buffer)), "latency.mean");
        double longer = Models.metric(Models.run(fabric, "", Models.trace("0,0,1," + 110 * buffer)), "latency.mean");
        assertEquals(100 * (3 + 2 * link + creditDelay), longer - shorter);
    }
}
