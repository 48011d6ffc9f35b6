package dev.heddle.routing.algorithm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.routing.HopCounts;
import dev.heddle.routing.MultipathTable;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.CreditLoopSearch;
import dev.heddle.routing.analysis.RouteExplorer;
import dev.heddle.routing.analysis.SplitRoute;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The routes that {@code adaptive} offers, without a simulation. */
class AdaptiveRoutesTest {
    private static FlitFabric fabric(String topology) {
        return Models.fabric(Models.generated(topology, "'routing': 'adaptive', 'switches': {'channels': 1}"));
    }

    private static Network withoutRandomLinks(Network network, int count, RandomFabrics draw) {
        int[] links = network.interSwitchLinks().toArray();
        return network.without(IntStream.range(0, links.length == 0 ? 0 : count)
                .map(i -> links[draw.between(0, links.length - 1)])
                .flatMap(port -> IntStream.of(port, network.peer(port))));
    }

    @Property(tries = 150, seed = "19")
    void onAnyFabricAndAfterAnyLossAllPacketsArriveAndNoCreditLoopCloses(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        FlitFabric fabric = draw.between(0, 1) == 0
                ? Models.fabric(draw.irregular("adaptive", "'switches': {'channels': 1}"))
                : fabric(Models.call("fat_tree", draw.between(2, 3), draw.between(2, 3)));
        Network remains = withoutRandomLinks(fabric.network(), draw.between(0, 8), draw);
        Routing routing = ((RecomputableRouting) fabric.routing()).on(remains);
        assertEquals(List.of(), new CreditLoopSearch(remains, routing).find());

        ConnectedComponents parts = new ConnectedComponents(remains);
        for (int source : remains.endpointsBySwitch()) {
            int destination = draw.between(0, remains.endpoints() - 1);
            if (parts.joinsHosts(source, destination)) {
                assertEquals(
                        Network.NONE,
                        SplitRoute.follow(
                                        remains,
                                        new RouteExplorer(routing),
                                        remains.switchOfEndpoint(source),
                                        destination,
                                        port -> 1)
                                .deadEnd());
            }
        }
    }

    /** Whichever link it is: an order of the switches that starts from one leaf would give up a whole spine for some. */
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aTreeThatLosesALinkKeepsEveryMinimalPathBetweenItsLeaves(int tiers) {
        FlitFabric fabric = fabric(Models.call("fat_tree", 3, tiers));
        Network network = fabric.network();
        int[] leaves = IntStream.of(network.endpointsBySwitch())
                .map(network::switchOfEndpoint)
                .distinct()
                .toArray();
        network.interSwitchLinks().forEach(lost -> {
            Network remains = network.without(IntStream.of(lost, network.peer(lost)));
            MultipathTable table = (MultipathTable) ((RecomputableRouting) fabric.routing()).on(remains);
            HopCounts hops = new HopCounts(remains);
            for (int target : leaves) {
                for (int leaf : leaves) {
                    assertEquals(
                            remains.linkedPorts(leaf)
                                    .filter(port -> hops.leadsNearer(port, hops.to(target)))
                                    .count(),
                            table.portsTowards(target)[leaf].length);
                }
            }
        });
    }

    @Test
    void theTablesOfALargeTreeShareAFewListsOfPorts() {
        FlitFabric fabric = fabric(Models.call("leaf_spine", 32_768, 64));
        Set<short[]> lists = Collections.newSetFromMap(new IdentityHashMap<>());
        int step = Boolean.getBoolean("heddle.strict") ? 1 : 31;
        for (int leaf = 0; leaf < 1024; leaf += step) {
            lists.addAll(List.of(((MultipathTable) fabric.routing()).portsTowards(leaf)));
        }
        assertEquals(
                1 + 1 + 32 + 32,
                lists.size(),
                "none, all uplinks, a spine's link to each leaf, and a core's two links to each pod");
    }
}
