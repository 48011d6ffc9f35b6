package dev.heddle.engine.packet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.engine.RunState;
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

/** Watches single packets of a whole model. */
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
            RunState runState = plan.open(MeasurementWindow.OPEN);
            runState.hosts().observe(packet -> {
                Long earlier = lastOfFlow.put(List.of(packet.flow, packet.source), packet.injected);
                assertTrue(earlier == null || earlier < packet.injected);
            });
            plan.preparedFabric().start(runState, 1).advanceTo(plan.window().end());

            assertEquals(31, lastOfFlow.size());
        }
    }
}
