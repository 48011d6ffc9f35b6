package dev.heddle.engine.host;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.engine.RunState;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.run.Simulation;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.traffic.Delivery;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrivalOrderTest {
    /** Against a count over all pairs of packets. */
    @ParameterizedTest
    @CsvSource({"adaptive, true", "up_down, false"})
    void theShareOutOfOrderIsThatOfThePacketsOvertaken(String routing, boolean reorders) {
        ExperimentPlan plan = Models.plan(
                Models.generated(
                        Models.call("fat_tree", 3, 3), Subnets.standard("") + ", 'routing': '" + routing + "'"),
                "'warmup': '0 us', 'measure': '50 us'",
                "'load': 0.8, 'packet': ['64 B', '4 KiB'], 'stop': '30 us'");
        RunState runState = plan.open(MeasurementWindow.OPEN);
        List<Delivery> packets = new ArrayList<>();
        runState.hosts().observe(packet -> packets.add(packet.copy()));
        plan.preparedFabric().start(runState, 1).advanceTo(plan.window().end());
        long overtaken = packets.stream()
                .filter(packet -> packets.stream()
                        .anyMatch(other -> other.source == packet.source
                                && other.destination == packet.destination
                                && other.injected > packet.injected
                                && other.arrived < packet.arrived))
                .count();
        assertEquals(reorders, overtaken > 0);
        assertEquals(
                (double) overtaken / packets.size(),
                Models.metric(new Simulation(plan, 1).run(share -> {}), "out_of_order"),
                1e-12);
    }
}
