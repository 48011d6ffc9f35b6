package dev.heddle.fault;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.Subnets;
import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.FlitAudit;
import dev.heddle.engine.flit.FlitEngine;
import dev.heddle.engine.flit.PreparedFlitFabric;
import dev.heddle.engine.packet.PacketAudit;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.topology.Network;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random fabrics, loads, throttles and schedules, with repairs and overlapping faults. {@code -Dheddle.cases} runs more. */
class SurvivalTest {
    private static final int CASES = Integer.getInteger("heddle.cases", 150);
    private static final int SENDING = 600;
    private static final int DRAIN_STEPS = 20_000;
    private static final int STUCK_STEPS = 200;

    static LongStream seeds() {
        return LongStream.range(0, CASES);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFlitFabricDrainsAndAccountsForEveryPacket(long seed) {
        assertFalse(flitFabricDeadlocks(seed, false));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anInfiniBandFabricDrainsAndAccountsForEveryPacket(long seed) {
        assertFalse(infiniBandFabricDeadlocks(seed, false));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withTheSmallestStoresAnOverloadedFabricDrainsOrReportsItsDeadlock(boolean infiniband) {
        long deadlocks = seeds().filter(seed -> assertDoesNotThrow(
                        () -> infiniband ? infiniBandFabricDeadlocks(seed, true) : flitFabricDeadlocks(seed, true),
                        "seed " + seed))
                .count();

        assertTrue(deadlocks > 0 && deadlocks < CASES / 2, deadlocks + " deadlocks: both ends must be tried");
    }

    private static boolean flitFabricDeadlocks(long seed, boolean cramped) {
        RandomFabrics draw = new RandomFabrics(seed);
        int channels = draw.between(1, 4);
        String routing = channels == 1
                ? draw.oneOf("up_down", "adaptive")
                : draw.oneOf("fault_tolerant", "fault_tolerant", "up_down", "adaptive");
        String fabric = withRouting(draw.fabric(channels, false, draw.hardware(channels)), routing, draw);
        String packets = "'packet': ['1 flit', '" + draw.between(2, 12) + " flits']";
        return deadlocks(draw, cramped, fabric, "", packets, ticks -> ticks + " cycles", 100);
    }

    private static boolean infiniBandFabricDeadlocks(long seed, boolean cramped) {
        RandomFabrics draw = new RandomFabrics(seed);
        String hardware =
                Subnets.standard("'mtu': '1024 B'") + ", 'switches': {'buffer': '" + draw.between(1, 4) + " packets'}";
        String fabric =
                withRouting(draw.fabric(4, false, hardware), draw.oneOf("fault_tolerant", "up_down", "adaptive"), draw);
        if (draw.between(0, 1) == 0) {
            fabric = Subnets.withQos(
                    fabric,
                    List.of(""),
                    1,
                    Subnets.tables("", "0:32,1:32", 0) + ", " + Subnets.thresholds("static(1 packet)"));
        }
        String delay = "'subnet_manager_delay': '" + draw.oneOf("0", "300", "5000") + " ns'";
        return deadlocks(
                draw, cramped, fabric, delay, "'packet': ['64 B', '1024 B']", ticks -> 25 * ticks + " ns", 2_500_000);
    }

    private static String withRouting(String fabric, String routing, RandomFabrics draw) {
        String call = !routing.equals("fault_tolerant")
                ? "'" + routing + "'"
                : Models.call(routing, "'" + draw.oneOf("0", "8", "64") + " cycles'");
        return fabric.replaceFirst("'routing': '\\w+'", Matcher.quoteReplacement("'routing': " + call));
    }

    /** A cramped run has full load, and room to set one packet aside at each switch. */
    private static boolean deadlocks(
            RandomFabrics draw,
            boolean cramped,
            String fabric,
            String properties,
            String packets,
            IntFunction<String> time,
            long step) {
        List<String> kinds = Stream.of("link", "link", "switch", "host")
                .filter(kind -> draw.between(0, 2) > 0)
                .toList();
        List<String> random = kinds.stream()
                .map(kind -> RandomSchedules.random(
                        kind,
                        "'mtbf': '" + time.apply(draw.between(15, 300)) + "'"
                                + (draw.between(0, 3) == 0
                                        ? ""
                                        : ", 'repair_after': '" + time.apply(draw.between(1, 200)) + "'")))
                .toList();
        Network network = Models.plan(fabric, "", "'load': 0").preparedFabric().network();
        List<String> degraded = network.interSwitchLinks()
                .filter(port -> network.switchOf(port) != network.neighbour(port))
                .limit(draw.between(0, 1))
                .mapToObj(port -> RandomSchedules.degrade(
                        time.apply(draw.between(0, SENDING)),
                        network.switchOf(port),
                        network.neighbour(port),
                        draw.between(10, 90) + "%"))
                .toList();
        String seed = "'seed': " + draw.between(1, 1000) + (properties.isEmpty() ? "" : ", " + properties)
                + (cramped ? ", 'set_aside_buffer': '1 packet'" : "");
        ExperimentPlan plan = Models.plan(
                RandomSchedules.on(fabric, seed, degraded, random),
                "'faults': 'X', 'throttle': '%s', 'warmup': '%s', 'measure': '%s'"
                        .formatted(
                                draw.oneOf("none", "none", "probabilistic", "fault_following", "self_tuning"),
                                time.apply(0),
                                time.apply(SENDING)),
                "'load': %s, 'pattern': '%s', %s, 'stop': '%s'"
                        .formatted(
                                cramped ? "1" : "0." + draw.between(1, 9),
                                draw.oneOf("uniform", "tornado"),
                                packets,
                                time.apply(SENDING)));

        MetricValues counted = drain(plan, step, cramped, draw.between(1, 4));
        double inFlight = counted.value("packets.in_flight").orElseThrow();
        assertEquals(
                counted.value("packets.created").orElseThrow(),
                counted.value("packets.delivered").orElseThrow()
                        + counted.value("packets.dropped").orElseThrow()
                        + inFlight);
        if (plan.controls()
                .schedule()
                .orElseThrow()
                .search(SurvivalTest::partedFabric)
                .isEmpty()) {
            assertEquals(
                    0,
                    counted.value("packets.dropped.unreachable").orElseThrow(),
                    "every destination was always within reach");
        }
        return inFlight > 0;
    }

    private static Optional<FaultSchedule.State> partedFabric(FaultSchedule.State state) {
        Network remains = state.condition().remains();
        return Optional.of(state)
                .filter(any -> remains.hostLinks() < remains.endpoints()
                        || !state.condition().components().joinsAllSwitches());
    }

    /** Leaves packets in flight only if the engine has reported a deadlock, and that has lasted. */
    private static MetricValues drain(ExperimentPlan plan, long step, boolean cramped, int regions) {
        RunState runState = plan.open(MeasurementWindow.OPEN);
        FaultInjector faults = runState.faults().orElseThrow();
        Engine engine = plan.preparedFabric() instanceof PreparedFlitFabric flits
                ? FlitAudit.startDivided(flits.fabric(), runState, regions, 1)
                : PacketAudit.startDivided((PacketFabric) plan.preparedFabric(), runState, regions, 1);
        long now = 0;
        int stuckSteps = 0;
        int happened = 0;
        while (now < plan.end()
                || (!runState.hosts().isSettled() && stuckSteps < STUCK_STEPS)
                || faults.nextTime() != Long.MAX_VALUE) {
            now += step;
            engine.advanceTo(now);
            boolean stuck = !engine.findDeadlock().isEmpty();
            assertTrue(!stuck || (cramped && faults.stores().isAnyFull()), "only full stores can deadlock");
            assertTrue(
                    stuck || stuckSteps == 0 || happened < faults.stepsHappened(), "only a fault can end a deadlock");
            stuckSteps = stuck ? stuckSteps + 1 : 0;
            happened = faults.stepsHappened();
            assertTrue(now < DRAIN_STEPS * step, "the fabric drains once its sources stop");
        }
        assertTrue(!cramped || faults.stores().peak() <= 1);
        if (stuckSteps == 0) {
            engine.advanceTo(now + step);
            assertIdle(engine, faults);
        }
        runState.hosts().close(now);
        engine.countLeftOver();
        MetricValues counted = new MetricValues();
        new TrafficMetrics(runState.hosts().trafficCounters(), 1, 1, true, Clock.CYCLES).report("", counted);
        assertEquals(stuckSteps > 0, counted.value("packets.in_flight").orElseThrow() > 0);
        return counted;
    }

    private static void assertIdle(Engine engine, FaultInjector faults) {
        if (engine instanceof FlitEngine flits) {
            FlitAudit.assertIdle(flits);
        } else {
            PacketAudit.assertIdle(engine);
        }
        IntStream.range(0, faults.schedule().network().switches())
                .forEach(switchId -> assertEquals(0, faults.stores().fill(switchId)));
    }
}
