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
            return new FlitEngine(fabric, runState, new RegionPartition(fabric, regions, threads));
        }
    }

    private static RunOutcome run(ExperimentPlan plan, FlitFabric fabric, int regions, int threads) {
        PreparedFabric divided = new Divided(fabric, regions, threads);
        ExperimentPlan same = new ExperimentPlan(
                divided, plan.traffics(), plan.window(), plan.controls(), plan.seed(), plan.expectations());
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

    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("heddle.cases", 60));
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
                RegionPartition.of(Models.fabric(Models.generated(Models.call("torus", 16, 16), "")), 8)
                        .threads());
        assertEquals(
                8,
                RegionPartition.of(Models.fabric(Models.generated(Models.call("torus", 64, 64), "")), 8)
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
        FlitFabric fabric = new FlitFabric(sound.network(), sound.latency(), sound.design(), broken);
        assertEquals(
                "at switch " + failing,
                assertThrows(OutOfMemoryError.class, () -> run(plan, fabric, 2, 2))
                        .getMessage());
    }
}
