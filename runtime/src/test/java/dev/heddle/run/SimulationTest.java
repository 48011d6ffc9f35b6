package dev.heddle.run;

import static dev.heddle.Models.metric;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.host.HostLayer;
import dev.heddle.plan.ExperimentPlan;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final String MESH = Models.generated(Models.call("mesh", 4, 4), "'switches': {'channels': 2}");
    private static final String SHORT = "'warmup': '500 cycles', 'measure': '3000 cycles'";
    private static final String RING = "'routing': 'shortest_path', 'switches': {'channels': 1, 'buffer': '2 flits'}";

    @Property(tries = 40, seed = "5")
    void theSameSeedGivesTheSameResultAndEveryPacketIsAccountedFor(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int channels = draw.between(1, 4);
        ExperimentPlan plan = Models.plan(
                draw.fabric(channels, false, draw.hardware(channels)),
                "'warmup': '100 cycles', 'measure': '600 cycles'",
                "'load': 0." + draw.between(1, 9) + ", 'packet': '3 flits'"
                        + draw.oneOf("", ", 'source_queue': '2 packets'"));

        List<RunOutcome> outcomes = IntStream.range(0, 3)
                .parallel()
                .mapToObj(i -> new Simulation(plan, 1).run(share -> {}))
                .toList();

        RunOutcome outcome = outcomes.get(0);
        outcomes.forEach(
                other -> assertEquals(outcome.metrics().all(), other.metrics().all()));
        assertNotEquals(RunStatus.DEADLOCK, outcome.status());
        assertEquals(
                metric(outcome, "packets.created"),
                metric(outcome, "packets.delivered")
                        + metric(outcome, "packets.dropped")
                        + metric(outcome, "packets.in_flight"));
    }

    @Test
    void anotherSeedGivesAnotherResult() {
        assertNotEquals(
                metric(Models.run(MESH, SHORT + ", 'seed': 1", "'load': 0.2"), "latency.mean"),
                metric(Models.run(MESH, SHORT + ", 'seed': 2", "'load': 0.2"), "latency.mean"));
    }

    @Test
    void aSaturatedRunEndsWithItsWindowAndReportsEveryMetric() {
        RunOutcome outcome =
                Models.run(MESH, SHORT, "'load': 1, 'packet': '4 flits', 'pattern': " + Models.call("hotspot", 5));
        assertEquals(RunStatus.SATURATED, outcome.status());
        assertEquals(3500, metric(outcome, "duration"));
        assertEquals(1, metric(outcome, "offered"), 0.03);
        assertEquals(1.0 / 16, metric(outcome, "accepted"), 0.002, "one link takes all");
        assertEquals(
                List.of("out_of_order", "T0.out_of_order"),
                outcome.metrics()
                        .toJson()
                        .propertyStream()
                        .filter(metric -> metric.getValue().isNull())
                        .map(Map.Entry::getKey)
                        .toList(),
                "which a flit fabric measures only under an adaptive routing");
    }

    @Test
    void saturationIsSeenWhileDeepBuffersStillHideItFromTheSources() {
        String deep = Models.generated(Models.call("mesh", 2), "'switches': {'buffer': '4096 flits'}");
        assertEquals(
                RunStatus.SATURATED,
                Models.run(deep, "", "'load': 0.6, 'packet': '4 flits', 'pattern': " + Models.call("hotspot", 0))
                        .status());
    }

    @Property(tries = 30, seed = "6")
    void neitherBurstsNorAShortWarmupPassForSaturation(@ForAll long seed) {
        String properties = "'warmup': '0 cycles', 'seed': %d, 'measure': '%d cycles'"
                .formatted(seed & 0xFFFF, new RandomFabrics(seed).between(5, 4000));
        assertEquals(
                RunStatus.OK,
                Models.run(
                                MESH,
                                properties,
                                "'load': 0.1, 'packet': '4 flits', 'arrivals': "
                                        + Models.call("on_off", "'30 cycles'", "'200 cycles'"))
                        .status());
    }

    @Test
    void aFabricThatIsStillFillingIsNotSaturated() {
        String longLink = Models.generated(
                Models.call("mesh", 2), "'switches': {'buffer': '8000 flits'}, 'links': {'latency': '2000 cycles'}");
        assertEquals(
                RunStatus.OK,
                Models.run(longLink, "'warmup': '0 cycles', 'measure': '2000 cycles'", "'load': 0.1")
                        .status());
    }

    @Test
    void aFullLinkThatKeepsUpIsNotSaturated() {
        RunOutcome outcome = Models.run(
                Models.generated(Models.call("mesh", 2), ""),
                SHORT,
                "'load': 1, 'pattern': 'neighbor', 'arrivals': 'periodic', 'packet': '8 flits'");
        assertEquals(RunStatus.OK, outcome.status());
        assertEquals(1, metric(outcome, "accepted"), 1e-9);
    }

    /** Geo/D/1: a packet of P flits waits {@code load * (P - 1) / (2 * (1 - load))} cycles on average. */
    @Test
    void theWaitAtASourceIsThatOfASlottedQueue() {
        RunOutcome outcome = Models.run(
                Models.generated(Models.call("mesh", 2), ""),
                "'measure': '400000 cycles'",
                "'load': 0.6, 'pattern': 'neighbor', 'packet': '5 flits'");
        assertEquals(
                0.6 * 4 / (2 * 0.4), metric(outcome, "latency.mean") - metric(outcome, "network_latency.mean"), 0.1);
    }

    @Test
    void aFullSourceQueueBlocksWhatTheFabricCannotTake() {
        RunOutcome outcome = Models.run(
                MESH,
                "",
                "'load': 0.25, 'source_queue': '4 packets', 'packet': '4 flits', 'pattern': "
                        + Models.call("hotspot", 5));
        assertEquals(0.75, metric(outcome, "blocking"), 0.01);
    }

    @Test
    void eachTrafficIsMeasuredAgainstItsOwnSources() {
        RunOutcome outcome = Models.run(
                MESH,
                "",
                "'load': 0.2, 'arrivals': 'periodic', 'from': [0, 1]",
                "'load': 0.05, 'arrivals': 'periodic', 'from': [1, 2, 3]");
        assertEquals(0.2, metric(outcome, "T0.accepted"), 1e-3);
        assertEquals(0.05, metric(outcome, "T1.accepted"), 1e-3);
        assertEquals((2 * 0.2 + 3 * 0.05) / 4, metric(outcome, "accepted"), 1e-3);
    }

    @Test
    void packetsWithNoPathAreDroppedAndTheRestArrive() {
        RunOutcome outcome = Models.run(Models.wired(2, 4, List.of(), ""), "", "'load': 0.2");
        assertEquals(RunStatus.OK, outcome.status());
        assertEquals(0.5, metric(outcome, "packets.dropped") / metric(outcome, "packets.created"), 0.02);
    }

    @Test
    void aDeadlockStopsTheRunAndNamesItsCycle() {
        String twoStepsRound = IntStream.range(0, 6)
                .mapToObj(host -> "0,%d,%d,8".formatted(host, (host + 2) % 6))
                .collect(joining("\n"));
        RunOutcome outcome = Models.run(Models.wired(6, 6, Models.ring(6), RING), "", Models.trace(twoStepsRound));
        assertEquals(RunStatus.DEADLOCK, outcome.status());
        assertEquals(
                IntStream.range(0, 6)
                        .mapToObj(s -> "s[%d] -> s[%d] (channel 0)".formatted(s, (s + 1) % 6))
                        .toList(),
                outcome.experiment().deadlock().stream()
                        .map(channel -> channel.replaceFirst(":\\d+", ""))
                        .toList());
        assertEquals(6, metric(outcome, "packets.in_flight"));
    }

    @Test
    void aDeadlockIsFoundWhileOtherTrafficStillFlows() {
        RunOutcome outcome = Models.run(
                Models.wired(6, 12, Models.ring(6), RING),
                "'measure': '1000000 cycles'",
                "'load': 0.9, 'packet': '8 flits', 'from': [0, 1, 2, 3, 4, 5], 'pattern': "
                        + Models.call("background", 6, 7, 8, 9, 10, 11),
                "'load': 0.1, 'from': 6, 'pattern': " + Models.call("hotspot", 6));
        assertEquals(RunStatus.DEADLOCK, outcome.status());
        assertTrue(metric(outcome, "duration") < 100_000);
        assertTrue(metric(outcome, "T1.packets.in_flight") < 10);
    }

    /** Once sources stop, a fabric either drains or is deadlocked; the verdict must say which. */
    @Property(tries = 150, seed = "7")
    void theDeadlockVerdictIsExact(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int size = draw.between(4, 8);
        ExperimentPlan plan = Models.plan(
                Models.wired(
                        size,
                        size,
                        Models.ring(size),
                        "'routing': 'shortest_path', " + draw.hardware(draw.between(1, 2))),
                "'warmup': '0 cycles', 'measure': '300 cycles'",
                "'load': 0.8, 'packet': '6 flits', 'stop': '300 cycles'");
        RunState runState = plan.open(300);
        HostLayer sources = runState.hosts();
        Engine engine = plan.preparedFabric().start(runState, 1);
        boolean everClaimed = false;
        for (int now = 10; now <= 30_000; now += 10) {
            engine.advanceTo(now);
            everClaimed = everClaimed || !engine.findDeadlock().isEmpty();
        }
        assertEquals(!sources.isSettled(), everClaimed);
    }
}
