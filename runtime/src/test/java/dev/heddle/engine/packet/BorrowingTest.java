package dev.heddle.engine.packet;

import static java.util.stream.Collectors.joining;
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
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.value.MeasurementWindow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BorrowingTest {
    private static final String SLOW_LINKS = Subnets.standard("'speed': 'SDR', 'mtu': '1 KiB', 'overhead': '0 B'")
            + ", 'switches': {'buffer': '4 packets'}";

    private static String burst(int level, Map<Integer, Integer> packetsAt) {
        return "'level': 'S" + level + "', "
                + Models.trace(packetsAt.entrySet().stream()
                        .map(burst -> (burst.getKey() + ",1,0,1024\n").repeat(burst.getValue()))
                        .collect(joining()));
    }

    /** What happens at the port of host 1, with times in nanoseconds. */
    private static List<String> eventsAtSender(ExperimentPlan plan) {
        List<String> log = new ArrayList<>();
        int sender = plan.preparedFabric().network().endpointPort(1);
        BiConsumer<Integer, String> note = (port, event) -> log.addAll(port == sender ? List.of(event) : List.of());
        BorrowingListener listener = new BorrowingListener() {
            @Override
            public void borrowed(long now, int port, int lane, int shared) {
                note.accept(port, now / 1000 + " L" + lane + " borrows L" + shared);
            }

            @Override
            public void released(long now, int port, int lane, int shared) {
                note.accept(port, now / 1000 + " L" + lane + " releases L" + shared);
            }

            @Override
            public void thresholdChanged(long now, int port, int lane, int threshold) {
                note.accept(port, now / 1000 + " L" + lane + " threshold " + threshold);
            }
        };

        PacketFabric fabric = (PacketFabric) plan.preparedFabric();
        new PacketEngine(
                        fabric,
                        plan.open(MeasurementWindow.OPEN),
                        SwitchPartition.of(fabric.network(), 1),
                        Shortcuts.NONE,
                        listener)
                .advanceTo(plan.window().end());
        return log;
    }

    /**
     * Worked out by hand. A packet takes 1,024 ns, and its credits are back 1,144 ns after it starts. Buffers hold 4
     * packets; the four lanes take turns; L2 and L3 are shared.
     */
    @Test
    void aScriptedTraceGivesTheThresholdsBorrowsAndReleasesOfTheRules() {
        String qos = Subnets.tables("", "0:16,1:16,2:16,3:16", 0) + ", "
                + Subnets.thresholds("dynamic(3 packets, 20 us)", "static(2 packets)");
        ExperimentPlan plan = Models.plan(
                Subnets.withQos(Models.wired(1, 2, List.of(), SLOW_LINKS), List.of("", ""), 2, qos),
                "'measure': '200 us'",
                burst(0, Map.of(0, 5, 21_000, 9)),
                burst(1, Map.of(10_000, 3, 21_000, 3, 41_000, 2)));

        assertEquals(
                List.of(
                        "0 L0 borrows L2", // one leaves and 4 wait, past the threshold of 3
                        "2168 L0 releases L2", // below it from 2048; the packet sent on L2 at 1024 has left
                        "10000 L1 borrows L2",
                        "12168 L1 releases L2",
                        "20000 L0 threshold 1", // bursts of 4 and 2 exceed the buffer
                        "21000 L0 borrows L2", // 8 then wait, enough for a second lane, but none is free
                        "21000 L1 borrows L3",
                        "25216 L1 releases L3",
                        "25216 L0 borrows L3", // 6 wait, and the second threshold is 4 + 1
                        "29312 L0 releases L3",
                        "33408 L0 releases L2", // at 40000 the threshold stays: bursts of 8 and 3
                        "60000 L0 threshold 3", // L1's burst of 1 counts against L0 too
                        "80000 L0 threshold 4"),
                eventsAtSender(plan));
    }

    /** Worked out by hand, with the times of the test above. L1 and L2 are shared. */
    @Test
    void hysteresisKeepsALaneUntilTheBacklogIsGone() {
        String qos = Subnets.tables("", "0:16,1:16,2:16", 0) + ", " + Subnets.thresholds("hysteresis(3 packets)");
        ExperimentPlan plan = Models.plan(
                Subnets.withQos(Models.wired(1, 2, List.of(), SLOW_LINKS), List.of(""), 2, qos),
                "'measure': '20001 ns'",
                burst(0, Map.of(0, 5, 10_000, 3, 20_000, 6)));

        assertEquals(
                List.of(
                        "0 L0 borrows L1",
                        "4216 L0 releases L1", // nothing waits from 4096; the packet sent on L1 at 3072 has left
                        "20000 L0 borrows L1", // the 2 that waited at 10000 were too few
                        "20000 L0 borrows L2"), // 5 wait, and the second threshold is now 4 + 1
                eventsAtSender(plan));
    }

    @Property(tries = 100, seed = "12")
    void underBorrowingEveryFlowStaysInOrderAndEveryCreditComesBack(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        String hardware = Subnets.standard("'lanes': 15, 'mtu': '1 KiB'") + ", 'hosts': {'speed': '"
                + draw.oneOf("QDR", "EDR", "NDR") + "'}, 'switches': {'buffer': '" + draw.between(2, 5) + " packets'}";
        String qos = Subnets.tables("0:8", "1:40,2:64", draw.between(0, 2)) + ", "
                + Subnets.thresholds(
                        "static(1 packet)", draw.oneOf("none", "dynamic(2 packets, 1 us)", "hysteresis(2 packets)"));
        String fabric = Subnets.withQos(draw.fabric(2, draw.between(0, 1) == 0, hardware), List.of("", ""), 1, qos);
        String sending = ", 'stop': '10 us', 'packet': ['64 B', '1 KiB'], 'arrivals': " + Models.call("ge", 5);
        ExperimentPlan plan = Models.plan(
                fabric,
                "'warmup': '0 us', 'measure': '10 us'",
                "'level': 'S0', 'load': 0.4" + sending,
                "'level': 'S1', 'load': 0.5" + sending);
        Map<List<Integer>, Long> lastOfFlow = new HashMap<>();
        RunState runState = plan.open(MeasurementWindow.OPEN);
        runState.hosts().observe(packet -> {
            Long earlier = lastOfFlow.put(List.of(packet.flow, packet.source, packet.destination), packet.injected);
            assertTrue(earlier == null || earlier < packet.injected, "a flow's packets arrive in the order sent");
        });
        Engine engine = plan.preparedFabric().start(runState, 1);
        engine.advanceTo(MeasurementWindow.OPEN);
        assertTrue(runState.hosts().isSettled(), "the fabric drains once its sources stop");
        PacketAudit.assertIdle(engine);
    }
}
