package dev.heddle.engine.packet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.MeasurementWindow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Stands in the engine's package, to watch single packets of a whole model. */
class SubstationOrderTest {
    @Test
    void noFlowOfTheSubstationIsReorderedUnderAnyPolicy() throws IOException {
        Planner planner = new Planner();
        List<Configuration> runs = ModelFile.load(
                        Path.of(System.getProperty("heddle.root"), "examples", "infiniband", "substation.fabric"))
                .analyze(planner)
                .configurations();
        assertEquals(3, runs.size());
        for (Configuration run : runs) {
            ExperimentPlan plan = (ExperimentPlan) planner.plan(run, ProblemSite.root());
            Map<List<Integer>, Long> lastOfFlow = new HashMap<>();
            PacketEventListener inOrder = new PacketEventListener() {
                @Override
                public void delivered(long now, Packet packet) {
                    Long earlier = lastOfFlow.put(List.of(packet.traffic, packet.source), packet.injected);
                    assertTrue(earlier == null || earlier < packet.injected);
                }
            };

            new PacketEngine((PacketFabric) plan.preparedFabric(), plan.open(MeasurementWindow.OPEN), inOrder)
                    .advanceTo(plan.window().end());

            assertEquals(31, lastOfFlow.size());
        }
    }
}
