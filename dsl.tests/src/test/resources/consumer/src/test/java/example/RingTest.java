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
        FabricBuilder ring = new FabricBuilder("Ring").set("topology", call("torus", 6)).set("routing", "clockwise");
        Model model = Model.of(StudyBuilder.experiment("Far", ring)
                .traffic("All", Map.of("load", 0.01, "pattern", call("shift", 5))));
        assertEquals(List.of("credit-loop"), model.check().stream().map(Finding::rule).toList());
        assertEquals(6, model.run().get(0).metrics().get("hops.mean"));
    }

    @Test
    void aFileUsesTheSameWords() throws Exception {
        assertEquals(0.02, Model.load(Path.of("ring.fabric")).run().get(0).metrics().get("accepted"), 0.001);
    }
}
