package dev.heddle.routing.analysis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.routing.DestinationTable;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The quick analyses of forwarding tables, against those that follow a packet through any routing. */
class TableAnalysisTest {
    /** The same routes, with the table hidden. */
    private record Opaque(Routing table) implements Routing {
        @Override
        public void route(Hop hop) {
            table.route(hop);
        }

        @Override
        public boolean isDeadlockFreeByConstruction() {
            return false;
        }
    }

    private static FlitFabric fabric(String topology, String routing) {
        return Models.fabric(Models.generated(Models.example(topology), "'routing': " + Models.example(routing)));
    }

    private static Stream<FlitFabric> fabrics() {
        return Stream.of(
                        "mesh(3, 4, hosts = 2)",
                        "torus(3, 3)",
                        "torus(5, 4)",
                        "fat_tree(2, 3)",
                        "dragonfly(hosts = 1)",
                        "random_regular(14, 3)",
                        "random_regular(20, 4, hosts = 2)")
                .flatMap(topology -> Stream.of("up_down", "shortest_path", "shortest_path(spread = false)")
                        .map(routing -> fabric(topology, routing)));
    }

    @Test
    void loadsAreThoseOfFollowingEachPairOfHosts() {
        Random random = new Random(1);
        fabrics().forEach(fabric -> {
            Network network = fabric.network();
            DestinationTable table = (DestinationTable) fabric.routing();
            TrafficMatrix traffic = new TrafficMatrix(network);
            double[] expected = new double[network.ports()];
            for (int group = 0; group < 3; group++) {
                int[] sources =
                        random.ints(6, 0, network.endpoints()).distinct().toArray();
                int[] destinations =
                        random.ints(6, 0, network.endpoints()).distinct().toArray();
                traffic.add(sources, source -> source + 1, destinations, i -> 1.0 / (i + 1));
                IntStream.of(sources)
                        .forEach(source -> IntStream.range(0, destinations.length)
                                .forEach(i -> follow(network, table, source, destinations[i])
                                        .forEach(port -> expected[port] += (source + 1.0) / (i + 1))));
            }
            assertArrayEquals(
                    expected, new RouteWalker(network, fabric.routing(), Long.MAX_VALUE).loads(traffic, false), 1e-9);
            assertArrayEquals(
                    expected,
                    new RouteWalker(network, new Opaque(fabric.routing()), Long.MAX_VALUE).loads(traffic, false),
                    1e-9);
        });
    }

    private static IntStream follow(Network network, DestinationTable table, int source, int destination) {
        return IntStream.iterate(
                network.endpointPort(source),
                port -> port != Network.NONE,
                port -> network.neighbour(port) == Network.NONE
                        ? Network.NONE
                        : network.port(network.neighbour(port), table.get(network.neighbour(port), destination)));
    }

    @Test
    void bothSearchesFindTheSameFabricsToHaveCreditLoops() {
        Set<Boolean> verdicts = fabrics()
                .map(fabric -> {
                    boolean isFree = new CreditLoopSearch(fabric.network(), fabric.routing())
                            .find()
                            .isEmpty();
                    assertEquals(
                            new CreditLoopSearch(fabric.network(), new Opaque(fabric.routing()))
                                    .find()
                                    .isEmpty(),
                            isFree);
                    return isFree;
                })
                .collect(Collectors.toSet());
        assertEquals(Set.of(true, false), verdicts);
    }

    @Test
    void aSearchThatGivesUpSaysSo() {
        FlitFabric large = fabric("mesh(100, 100)", "shortest_path(spread = false)");
        ProblemSite site = ProblemSite.root();
        CreditLoopRule.check(large.network(), large.routing(), true, site);
        assertEquals(
                List.of(Rule.UNCHECKED),
                site.problems().stream().map(Problem::rule).toList());
    }
}
