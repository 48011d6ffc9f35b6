package dev.heddle.engine.packet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.Subnets;
import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.packet.port.BorrowingListener;
import dev.heddle.engine.packet.state.Shortcuts;
import dev.heddle.engine.packet.state.SwitchPartition;
import dev.heddle.fault.RandomSchedules;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.run.Simulation;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When each packet leaves and arrives depends on the model alone: not on how a run is measured, divided or shortened. */
class PacketFatesTest {
    private static final long END = 3000L * RandomSubnets.SENDING_NS;

    private record Fate(long arrived, int destination, int flow, int source, long created, long injected, int hops) {}

    /** How a run is carried out. */
    private record Execution(int regions, int threads, long step, UnaryOperator<Shortcuts> shortcuts) {
        static final Execution PLAIN = new Execution(1, 1, END, all -> all);
    }

    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("heddle.cases", 120));
    }

    private static Set<Fate> fates(ExperimentPlan plan, Execution execution) {
        PacketFabric fabric = (PacketFabric) plan.preparedFabric();
        RunState runState = plan.open(END);
        Set<Fate> fates = ConcurrentHashMap.newKeySet();
        runState.hosts()
                .observe(packet -> fates.add(new Fate(
                        packet.arrived,
                        packet.destination,
                        packet.flow,
                        packet.source,
                        packet.created,
                        packet.injected,
                        packet.hops)));
        Engine engine = new PacketEngine(
                fabric,
                runState,
                new SwitchPartition(fabric.network(), execution.regions(), execution.threads()),
                execution.shortcuts().apply(fabric.shortcuts(runState)),
                new BorrowingListener() {});
        for (long now = 0; now < END; ) {
            now = Math.min(END, now + execution.step());
            engine.advanceTo(now);
        }
        return fates;
    }

    private static void assertSame(Set<Fate> expected, Set<Fate> actual) {
        assertEquals(
                Optional.empty(),
                Stream.concat(expected.stream(), actual.stream())
                        .filter(fate -> expected.contains(fate) != actual.contains(fate))
                        .min(Comparator.comparingLong(Fate::arrived)),
                "the first packet that differs");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void warmUpIntervalsRegionsAndThreadsChangeNoPacketsFate(long seed) {
        RandomSubnets model = new RandomSubnets(seed);
        RandomFabrics draw = new RandomFabrics(~seed);
        int threads = seed % 4 == 0 ? 2 : 1;
        assertSame(
                fates(model.plan(0, ""), Execution.PLAIN),
                fates(
                        model.plan(draw.between(1, 15_000), ", 'interval': '" + draw.between(100, 5000) + " ns'"),
                        new Execution(
                                threads * draw.between(1, 3), threads, draw.between(30_000, 3_000_000), all -> all)));
    }

    /** Early starts are left as they are, since they let a packet go before one that comes while it waits. */
    @ParameterizedTest
    @MethodSource("seeds")
    void theShortcutsChangeNoPacketsFate(long seed) {
        ExperimentPlan plan = new RandomSubnets(1000 + seed).plan(0, "");
        assertSame(
                fates(
                        plan,
                        new Execution(1, 1, END, all -> new Shortcuts(false, false, all.earlyStarts(), false, false))),
                fates(plan, Execution.PLAIN));
    }

    @Test
    void theRandomModelsDeliverPackets() {
        assertTrue(LongStream.range(0, 10)
                .allMatch(seed -> fates(new RandomSubnets(seed).plan(0, ""), Execution.PLAIN)
                                .size()
                        > 10));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'faults': 'X', 'throttle': 'self_tuning', "})
    void aLargeFabricTakesTwoThreadsAndGivesTheSameResults(String controls) {
        String tree =
                Models.generated(Models.call("fat_tree", 8, 3, 16), Subnets.standard("") + ", 'routing': 'up_down'");
        ExperimentPlan plan = Models.plan(
                controls.isEmpty() ? tree : RandomSchedules.on(tree, RandomSchedules.link("2 us", "fail", 0, 128)),
                controls + "'warmup': '1 us', 'measure': '4 us'",
                "'load': 0.3");
        assertEquals(2, SwitchPartition.of(plan.preparedFabric().network(), 2).threads());
        assertEquals(
                new Simulation(plan, 1).run(share -> {}).metrics().toJson(),
                new Simulation(plan, 2).run(share -> {}).metrics().toJson());
    }
}
