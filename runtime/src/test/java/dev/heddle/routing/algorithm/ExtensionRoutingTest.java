package dev.heddle.routing.algorithm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.api.extension.FabricView;
import dev.heddle.api.extension.RoutingExtension;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.WiredTopology;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

class ExtensionRoutingTest {
    private record OnRing(IntSupplier direction) implements RoutingExtension {
        @Override
        public String name() {
            return "mine";
        }

        @Override
        public String summary() {
            return "";
        }

        @Override
        public Forwarding fit(FabricView fabric, Map<String, Double> arguments) {
            return (switchId, host) -> direction.getAsInt();
        }
    }

    private static List<String> problems(IntSupplier direction) {
        ProblemSite site = ProblemSite.root();
        FlitFabric ring = Models.fabric(Models.generated(Models.call("torus", 5), ""));
        ProblemSite.attempt(() -> new ExtensionRouting(new OnRing(direction), Map.of())
                .fit(
                        new RoutingContext(
                                new WiredTopology(List.of(), List.of()), ring.network(), ring.latency(), 1, 8, false),
                        site));
        return site.problems().stream().map(Problem::message).toList();
    }

    @Test
    void oneThatAnswersDifferentlyWhenAskedAgainIsRefused() {
        Random random = new Random(1);
        assertEquals(List.of(), problems(() -> 0));
        assertTrue(problems(() -> random.nextInt(2))
                .get(0)
                .startsWith("`mine` answers differently when it is asked again: switch["));
    }
}
