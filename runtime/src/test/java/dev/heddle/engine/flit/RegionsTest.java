package dev.heddle.engine.flit;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.engine.Engine;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.RegionPartition;
import dev.heddle.fault.RandomSchedules;
import dev.heddle.metric.MetricValues;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.run.RunOutcome;
import dev.heddle.run.RunStatus;
import dev.heddle.run.Simulation;
import dev.heddle.throttle.FabricScale;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.SourceContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a fabric is divided among regions and threads, a run gives the results of the undivided one. */
class RegionsTest {
    private static final List<String> THROTTLES = List.of("probabilistic", "fault_following", "self_tuning");

    /** A fabric that is always divided in the given way. */
    private record Divided(FlitFabric fabric, int regions, int threads) implements PreparedFabric {
        @Override
        public Network network() {
            return fabric.network();
        }

        @Override
        public Routing routing() {
            return fabric.routing();
        }

        @Override
        public SourceContext sourceContext() {
            return SourceContext.FLITS;
        }

        @Override
        public FabricScale scale() {
            return new PreparedFlitFabric(fabric).scale();
        }

        @Override
        public Engine start(RunState runState, int offered) {
            return FlitAudit.startDivided(fabric, runState, regions, threads);
        }
    }

    private static RunOutcome run(ExperimentPlan plan, FlitFabric fabric, int regions, int threads) {
        PreparedFabric divided = new Divided(fabric, regions, threads);
        ExperimentPlan same = new ExperimentPlan(
                divided,
                Optional.empty(),
                Optional.empty(),
                plan.traffics(),
                plan.jobs(),
                plan.window(),
                plan.controls(),
                plan.seed(),
                plan.expectations());
        return new Simulation(same, 1).run(share -> {});
    }

    private static void assertSameWhenDivided(ExperimentPlan plan, int regions, int threads) {
        FlitFabric fabric = ((PreparedFlitFabric) plan.preparedFabric()).fabric();
        assertEquals(all(run(plan, fabric, 1, 1)), all(run(plan, fabric, regions, threads)));
    }

    private static List<Object> all(RunOutcome outcome) {
        return List.of(
                outcome.status(),
                outcome.metrics().toJson(),
                Stream.of(MetricValues.Curves.values())
                        .map(outcome.metrics()::curves)
                        .toList(),
                outcome.experiment().deadlock(),
                outcome.experiment().faults(),
                outcome.experiment().links().toJson());
    }

    @Property(tries = 80, seed = "6")
    void onRandomFabricsFromAlmostIdleToOverloaded(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int channels = draw.between(1, 5);
        int threads = draw.between(1, 2);
        assertSameWhenDivided(
                Models.plan(
                        draw.fabric(channels, false, draw.hardware(channels)),
                        "'warmup': '100 cycles', 'measure': '400 cycles', 'interval': '50 cycles'",
                        "'load': " + draw.oneOf("0.002", "0.1", "0.7") + ", 'packet': ['1 flit', '7 flits']",
                        "'load': 0.01, 'pattern': 'tornado', 'packet': '3 flits'"),
                threads * draw.between(1, 4),
                threads);
    }

    @Property(tries = 30, seed = "7")
    void withRequestsRepliesAndPriorities(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int channels = draw.between(1, 5);
        assertSameWhenDivided(
                Models.plan(
                        draw.fabric(channels, false, draw.hardware(channels)),
                        "'warmup': '100 cycles', 'measure': '400 cycles'",
                        "'load': " + draw.oneOf("0.05", "1") + ", 'outstanding': '" + draw.between(1, 6) + " packets'",
                        "'answers': 'T0', 'packet': ['1 flit', '7 flits'], 'delay': '" + draw.between(0, 9)
                                + " cycles', 'priority': 'high'"),
                draw.between(2, 6),
                draw.between(1, 2));
    }

    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("heddle.cases", 48));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void withEachThrottle(long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int channels = draw.between(1, 5);
        int threads = draw.between(1, 2);
        assertSameWhenDivided(
                Models.plan(
                        draw.fabric(channels, false, draw.hardware(channels)),
                        "'warmup': '100 cycles', 'measure': '900 cycles', 'interval': '50 cycles', 'throttle': '"
                                + THROTTLES.get((int) seed % THROTTLES.size()) + "'",
                        "'load': " + draw.oneOf("0.1", "0.7", "1") + ", 'packet': ['1 flit', '7 flits']",
                        "'load': 0.1, 'pattern': 'tornado', 'packet': '16 flits'"),
                threads * draw.between(2, 4),
                threads);
    }

    @ParameterizedTest
    @ValueSource(strings = {"probabilistic", "fault_following", "self_tuning"})
    void withAThrottleThatHoldsHostsBack(String throttle) {
        ExperimentPlan plan = Models.plan(
                Models.generated(
                        Models.call("torus", 8, 8), "'routing': 'fault_tolerant', 'switches': {'channels': 2}"),
                "'warmup': '200 cycles', 'measure': '2000 cycles', 'throttle': '" + throttle + "'",
                "'load': 1, 'packet': '16 flits'");
        RunOutcome divided = run(plan, ((PreparedFlitFabric) plan.preparedFabric()).fabric(), 6, 2);
        assertTrue(Models.metric(divided, "throttled.mean") > 1);
        assertEquals(throttle.equals("self_tuning"), Models.metric(divided, "acknowledgements") > 0);
        assertSameWhenDivided(plan, 6, 2);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void withRandomFaultsAndAnyThrottle(long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int channels = draw.between(1, 4);
        String routing = channels == 1
                ? draw.oneOf("up_down", "adaptive")
                : draw.oneOf("fault_tolerant", "fault_tolerant", "up_down", "adaptive");
        String hardware = draw.between(0, 1) == 0
                ? draw.hardware(channels)
                : "'switches': {'channels': %d}, 'links': {'latency': '%d cycles'}"
                        .formatted(channels, draw.between(1, 12));
        String fabric = draw.fabric(channels, false, hardware)
                .replaceFirst("'routing': '\\w+'", "'routing': '" + routing + "'");
        Network network = Models.fabric(fabric).network();
        List<String> degraded = network.interSwitchLinks()
                .filter(port -> network.switchOf(port) != network.neighbour(port))
                .skip(draw.between(0, 8))
                .limit(1)
                .mapToObj(port -> RandomSchedules.degrade(
                        draw.between(0, 400) + " cycles",
                        network.switchOf(port),
                        network.neighbour(port),
                        draw.between(10, 90) + "%"))
                .toList();
        List<String> random = Stream.of("link", "switch", "host")
                .map(kind -> RandomSchedules.random(
                        kind,
                        "'mtbf': '%d cycles', 'repair_after': '%d cycles'"
                                .formatted(draw.between(30, 600), draw.between(1, 300))))
                .toList();
        String properties = "'seed': " + seed + draw.oneOf("", ", 'set_aside_buffer': '1 packet'");
        int threads = draw.between(1, 2);
        assertSameWhenDivided(
                Models.plan(
                        RandomSchedules.on(fabric, properties, degraded, random),
                        "'faults': 'X', 'warmup': '100 cycles', 'measure': '500 cycles', 'interval': '50 cycles', 'throttle': '%s'"
                                .formatted(seed % 4 == 3 ? "none" : THROTTLES.get((int) seed % 4)),
                        "'load': " + draw.oneOf("0.005", "0.1", "0.7") + ", 'packet': ['1 flit', '7 flits']",
                        "'load': 0.02, 'pattern': 'tornado', 'packet': '24 flits'"),
                threads * draw.between(2, 4),
                threads);
    }

    @Test
    void aLargeFabricWithFaultsAndAThrottleIsDivided() {
        ExperimentPlan plan = Models.plan(
                RandomSchedules.on(
                        Models.generated(Models.call("torus", 32, 32), ""),
                        RandomSchedules.link("10 cycles", "fail", 0, 1)),
                "'faults': 'X', 'throttle': 'self_tuning'",
                "'load': 0.1");
        assertEquals(
                2,
                ((FlitEngine) plan.preparedFabric().start(plan.open(100), 2))
                        .state
                        .partition()
                        .threads());
    }

    @Test
    void aDeadlockAcrossRegionsIsFound() {
        ExperimentPlan plan = Models.plan(
                Models.wired(8, 8, Models.ring(8), "'routing': 'shortest_path', 'switches': {'channels': 1}"),
                "'warmup': '0 cycles', 'measure': '3000 cycles'",
                "'load': 0.9, 'packet': '12 flits'");
        assertEquals(
                RunStatus.DEADLOCK,
                run(plan, ((PreparedFlitFabric) plan.preparedFabric()).fabric(), 4, 2)
                        .status());
        assertSameWhenDivided(plan, 4, 3);
    }

    @Test
    void onlyALargeFabricTakesTheThreadsOffered() {
        assertEquals(
                1,
                RegionPartition.of(
                                Models.fabric(Models.generated(Models.call("torus", 16, 16), "")), Optional.empty(), 8)
                        .threads());
        assertEquals(
                8,
                RegionPartition.of(
                                Models.fabric(Models.generated(Models.call("torus", 64, 64), "")), Optional.empty(), 8)
                        .threads());
    }

    @Test
    void aDragonflyIsCutBetweenItsGroups() {
        FlitFabric fabric = Models.fabric(
                Models.generated("{'$call': 'dragonfly', 'hosts': 4, 'global_latency': '100 cycles'}", ""));
        RegionPartition partition = new RegionPartition(fabric, 7, 1);
        Network network = fabric.network();
        assertEquals(
                Set.of(100),
                network.linkedPorts()
                        .filter(partition::isBorder)
                        .mapToObj(network::statedLatency)
                        .collect(toSet()));
    }

    /** Switch 0 is in the calling thread's share, and switch 15 in the other's. */
    @ParameterizedTest
    @ValueSource(ints = {0, 15})
    void aFailureOnAnyThreadEndsTheRun(int failing) {
        ExperimentPlan plan = Models.plan(Models.generated(Models.call("mesh", 4, 4), ""), "", "'load': 0.2");
        FlitFabric sound = ((PreparedFlitFabric) plan.preparedFabric()).fabric();
        Routing broken = new Routing() {
            @Override
            public void route(Hop hop) {
                if (hop.switchId() == failing) {
                    throw new OutOfMemoryError("at switch " + failing);
                }
                sound.routing().route(hop);
            }

            @Override
            public boolean isDeadlockFreeByConstruction() {
                return true;
            }

            @Override
            public int maxCandidates() {
                return sound.routing().maxCandidates();
            }
        };
        FlitFabric fabric = new FlitFabric(sound.network(), sound.latency(), sound.design(), broken, List.of());
        assertEquals(
                "at switch " + failing,
                assertThrows(OutOfMemoryError.class, () -> run(plan, fabric, 2, 2))
                        .getMessage());
    }
}
