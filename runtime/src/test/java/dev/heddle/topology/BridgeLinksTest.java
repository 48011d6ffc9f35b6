package dev.heddle.topology;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BridgeLinksTest {
    @Property(tries = 200, seed = "4")
    void aBridgeIsALinkWithoutWhichItsEndsAreApart(@ForAll long seed) {
        Network network = Models.fabric(new RandomFabrics(seed).irregular("auto", "'links': {}"))
                .network();

        assertEquals(
                network.interSwitchLinks()
                        .filter(port -> !new ConnectedComponents(
                                        network.without(IntStream.of(port, network.peer(port))))
                                .joinsSwitches(network.switchOf(port), network.neighbour(port)))
                        .boxed()
                        .toList(),
                BridgeLinks.of(network).stream().boxed().toList());
    }

    @Property(tries = 200, seed = "4")
    void withoutACutSwitchTheOthersAreApart(@ForAll long seed) {
        Network network = Models.fabric(new RandomFabrics(seed).irregular("auto", "'links': {}"))
                .network();
        IntPredicate parts = s -> {
            ConnectedComponents left = new ConnectedComponents(
                    network.without(network.linkedPorts(s).flatMap(port -> IntStream.of(port, network.peer(port)))));
            return IntStream.range(0, network.switches())
                            .map(left::ofSwitch)
                            .distinct()
                            .count()
                    > 2;
        };
        assertEquals(
                IntStream.range(0, network.switches()).filter(parts).boxed().toList(),
                BridgeLinks.cutSwitches(network).boxed().toList());
    }
}
