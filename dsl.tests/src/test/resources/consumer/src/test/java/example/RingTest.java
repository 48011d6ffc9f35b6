package example;

import static dev.heddle.api.Values.call;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.api.FabricBuilder;
import dev.heddle.api.Finding;
import dev.heddle.api.Model;
import dev.heddle.api.StudyBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RingTest {
    @Test
    void aBuiltRingGoesTheLongWayRound() {
        FabricBuilder ring =
                new FabricBuilder("Ring").set("topology", call("torus", 6)).set("routing", "clockwise");
        Model model = Model.of(
                StudyBuilder.experiment("Far", ring).traffic("All", Map.of("load", 0.01, "pattern", call("shift", 5))));
        assertEquals(
                List.of("credit-loop"),
                model.check().stream().map(Finding::rule).toList());
        assertEquals(6, model.run().get(0).metrics().get("hops.mean"));
    }

    @Test
    void anAdaptiveRoutingTakesShortestPathsAndHasNoCreditLoop() {
        FabricBuilder mesh =
                new FabricBuilder("Mesh").set("topology", call("mesh", 4, 4)).set("routing", "negative_first");
        Model model = Model.of(StudyBuilder.experiment("Across", mesh)
                .traffic("All", Map.of("load", 0.2, "pattern", "bit_complement")));
        assertEquals(List.of(), model.check());
        assertEquals(5, model.run().get(0).metrics().get("hops.mean"), 0.05);
    }

    @Test
    void aPacketBetweenTheArmsOfAStarPassesThreeSwitches() {
        Model model =
                Model.of(StudyBuilder.experiment("Across", new FabricBuilder("Star").set("topology", call("star", 5)))
                        .traffic("All", Map.of("load", 0.1, "pattern", call("shift", 1))));
        assertEquals(3, model.run().get(0).metrics().get("hops.mean"));
    }

    @Test
    void aFileUsesTheSameWords() throws Exception {
        assertEquals(
                0.02, Model.load(Path.of("ring.fabric")).run().get(0).metrics().get("accepted"), 0.001);
    }
}
