package dev.heddle.routing.algorithm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.api.extension.FabricView;
import dev.heddle.api.extension.PacketRoutingExtension;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.analysis.CreditLoopRule;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.WiredTopology;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the check finds in routings of a ring of five switches, whose port 0 leads up and port 1 down. */
class PacketExtensionRoutingTest {
    private static final FlitFabric RING = Models.fabric(Models.generated(Models.call("torus", 5), ""));

    private record Mine(int escapes, Consumer<PacketRoutingExtension.Head> choice)
            implements PacketRoutingExtension, PacketRoutingExtension.Router {
        @Override
        public String name() {
            return "mine";
        }

        @Override
        public String summary() {
            return "";
        }

        @Override
        public Router fit(FabricView fabric, int channels, Map<String, Double> arguments) {
            return this;
        }

        @Override
        public void route(Head head) {
            choice.accept(head);
        }

        @Override
        public int escapeChannels() {
            return escapes;
        }
    }

    private static String findings(int escapes, Consumer<PacketRoutingExtension.Head> choice) {
        ProblemSite site = ProblemSite.root();
        RoutingContext context = new RoutingContext(
                new WiredTopology(List.of(), List.of()), RING.network(), RING.latency(), 4, 8, false);
        ProblemSite.attempt(() -> CreditLoopRule.check(
                RING.network(),
                PacketExtensionRouting.of(new Mine(escapes, choice), Map.of()).fit(context, site),
                false,
                site));
        return site.problems().stream().map(Problem::message).collect(Collectors.joining("\n"));
    }

    private static void assertFinds(String part, int escapes, Consumer<PacketRoutingExtension.Head> choice) {
        String found = findings(escapes, choice);
        assertTrue(found.contains(part), found);
    }

    private static void upwards(PacketRoutingExtension.Head head, boolean onSecondChannel) {
        head.offer(0, onSecondChannel ? 1 : 0, onSecondChannel ? 1 : 0);
    }

    @Test
    void aDatelineIsRecognisedWhereverTheRoutingKeepsIt() {
        assertFinds("can deadlock", 0, head -> head.offer(0, 0, 3));
        assertEquals("", findings(0, head -> upwards(head, head.switchId() < head.source())));
        assertEquals(
                "",
                findings(
                        0,
                        head -> upwards(
                                head, head.inputPort() == 1 && (head.switchId() == 0 || head.inputChannel() == 1))));
        assertEquals("", findings(0, head -> {
            upwards(head, head.state() == 1);
            head.state(head.switchId() == 4 ? 1 : head.state());
        }));
    }

    @Test
    void aLoopIsFoundThatOnlySomeSourcesOrAFullBufferClose() {
        assertFinds("can deadlock", 0, head -> upwards(head, head.switchId() < head.source() && head.source() != 4));
        assertFinds(
                "can deadlock", 0, head -> upwards(head, head.switchId() < head.source() && head.credits(0, 1, 1) > 0));
    }

    @Test
    void onlyEscapeChannelsNeedBeFreeOfLoops() {
        Consumer<PacketRoutingExtension.Head> duato = head -> {
            head.offer(0, 2, 3);
            upwards(head, head.switchId() < head.destination());
        };
        assertEquals("", findings(2, duato));
        assertFinds("can deadlock", 0, duato);
    }

    /** Each escape is sound by itself, but a packet may come back to the one it holds over the other channels. */
    @Test
    void aLoopThroughAdaptiveChannelsBackToAnEscapeIsFound() {
        assertFinds("can deadlock", 2, head -> {
            head.offer(1, 2, 3);
            upwards(head, head.switchId() < head.destination());
        });
    }

    @Test
    void offersThatMakeNoSenseAreNamed() {
        assertFinds("offers nothing", 0, head -> {});
        assertFinds("offers port 2, which leads to no switch", 0, head -> head.offer(2, 0, 0));
        assertFinds("names port 7", 0, head -> head.offer(7, 0, 0));
        assertFinds("names channels 0 to 4, but a port has 0 to 3", 0, head -> head.offer(0, 0, 4));
        assertFinds("offers no escape channel", 1, head -> head.offer(0, 1, 3));
        assertFinds("escape channels and others in one offer", 1, head -> head.offer(0, 0, 3));
        assertFinds("more than 8 offers", 0, head -> IntStream.range(0, 9).forEach(i -> head.offer(0, 0, 0)));
    }
}
