package dev.heddle.routing.algorithm;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Graphs;
import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.routing.Channel;
import dev.heddle.routing.analysis.CreditLoopSearch;
import dev.heddle.routing.analysis.RouteExplorer;
import dev.heddle.routing.analysis.RouteExplorer.Choice;
import dev.heddle.routing.analysis.RouteExplorer.Position;
import dev.heddle.run.RunStatus;
import dev.heddle.topology.Network;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
    private static FlitFabric fabric(String topology, String routing, int channels) {
        return Models.fabric(Models.generated(
                Models.example(topology),
                "'routing': " + Models.example(routing) + ", 'switches': {'channels': " + channels + "}"));
    }

    private static List<Channel> loop(FlitFabric fabric) {
        return new CreditLoopSearch(fabric.network(), fabric.routing()).find();
    }

    /** The links of every path that the routing can choose. */
    private static Set<List<Integer>> paths(FlitFabric fabric, Position at, int host, int hopsLeft) {
        assertTrue(hopsLeft > 0, "the route loops");
        Network network = fabric.network();
        Set<List<Integer>> paths = new HashSet<>();
        RouteExplorer explorer = new RouteExplorer(fabric.routing());
        for (Choice choice : new HashSet<>(explorer.choices(at, host))) {
            int port = network.port(at.switchId(), choice.port());
            if (network.peer(port) == network.endpointPort(host)) {
                paths.add(List.of());
            } else {
                paths(
                                fabric,
                                explorer.after(
                                        network, port, choice, choice.channels().first()),
                                host,
                                hopsLeft - 1)
                        .forEach(rest -> paths.add(
                                Stream.concat(Stream.of(port), rest.stream()).toList()));
            }
        }
        return paths;
    }

    private static Set<List<Integer>> paths(FlitFabric fabric, int from, int to) {
        return paths(fabric, Position.entering(fabric.network().switchOfEndpoint(from)), to, 64);
    }

    @Property(tries = 120, seed = "9")
    void aRoutingThatClaimsFreedomFromDeadlockHasNoCreditLoopAndDelivers(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int channels = draw.between(1, 5);
        FlitFabric fabric = Models.fabric(draw.fabric(channels, false, "'switches': {'channels': " + channels + "}"));
        assertTrue(fabric.routing().isDeadlockFreeByConstruction());
        assertEquals(List.of(), loop(fabric));
        int hosts = fabric.network().endpoints();
        IntStream.range(0, hosts)
                .forEach(to -> assertFalse(
                        paths(fabric, draw.between(0, hosts - 1), to).isEmpty()));
    }

    @Property(tries = 120, seed = "10")
    void minimalRoutingsTakeOnlyShortestPaths(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        String properties = "'switches': {'channels': 2}";
        String irregular = draw.irregular("shortest_path", properties)
                .replace("'shortest_path'", Models.call("shortest_path", draw.oneOf("true", "false")));
        FlitFabric fabric = Models.fabric(draw.oneOf(draw.fabric(2, true, properties), irregular));
        Network network = fabric.network();
        IntBinaryOperator distance = Graphs.distances(network);
        int from = draw.between(0, network.endpoints() - 1);
        for (int to = 0; to < network.endpoints(); to++) {
            assertEquals(
                    Set.of(distance.applyAsInt(network.switchOfEndpoint(from), network.switchOfEndpoint(to))),
                    paths(fabric, from, to).stream().map(List::size).collect(toSet()));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            torus(6)     | dimension_order                      | 1 | true
            torus(3, 3)  | dimension_order                      | 1 | false
            torus(6, 5)  | dimension_order(balanced = true)     | 2 | false
            torus(8)     | dimension_order(share_middle = true) | 3 | true
            torus(8)     | dimension_order                      | 3 | false
            mesh(3, 3)   | xy_yx                                | 1 | true
            dragonfly(2) | minimal                              | 1 | true
            dragonfly(2) | ugal                                 | 3 | true
            dragonfly(2) | ugal                                 | 4 | false
            torus(5)     | shortest_path                        | 4 | true
            """)
    void creditLoopsAreFoundWhereTheoryHasThem(String topology, String routing, int channels, boolean expected) {
        FlitFabric fabric = fabric(topology, routing, channels);
        List<Channel> loop = loop(fabric);
        assertEquals(expected, !loop.isEmpty());
        assertFalse(expected && fabric.routing().isDeadlockFreeByConstruction());
        for (int i = 0; i < loop.size(); i++) {
            assertEquals(
                    fabric.network().neighbour(loop.get(i).port()),
                    fabric.network().switchOf(loop.get((i + 1) % loop.size()).port()));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"fat_tree(4, 2) | up_down", "fat_tree(3, 3) | up_down", "fat_tree(3, 3) | shortest_path"})
    void tablesLoadTheLinksOfAFatTreeEvenly(String topology, String routing) {
        FlitFabric fabric = fabric(topology, routing, 1);
        Network network = fabric.network();
        int hosts = network.endpoints();
        int[] pairs = new int[network.switchPorts()];
        IntStream.range(0, hosts * hosts)
                .forEach(pair ->
                        paths(fabric, pair / hosts, pair % hosts).forEach(path -> path.forEach(port -> pairs[port]++)));
        assertTrue(IntStream.of(pairs).max().orElseThrow() <= hosts, "no link carries more pairs than a host's own");
    }

    @Test
    void aTorusIsCrossedEitherWayAtExactlyHalfWay() {
        assertEquals(2, paths(fabric("torus(8)", "dimension_order", 2), 0, 4).size());
        assertEquals(1, paths(fabric("torus(8)", "dimension_order", 2), 0, 3).size());
    }

    @Property(tries = 25, seed = "11")
    void onAnyGraphMinimalAndUgalHaveNoCreditLoopAndBoundedPaths(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        String properties = "'switches': {'channels': 24}";
        FlitFabric fabric = Models.fabric(
                draw.oneOf(draw.lowDiameter(properties), draw.irregular(draw.oneOf("minimal", "ugal"), properties)));
        assertEquals(List.of(), loop(fabric));
        Network network = fabric.network();
        IntBinaryOperator distance = Graphs.distances(network);
        int from = draw.between(0, network.endpoints() - 1);
        for (int to = 0; to < network.endpoints(); to++) {
            IntSummaryStatistics lengths =
                    paths(fabric, from, to).stream().mapToInt(List::size).summaryStatistics();
            assertEquals(
                    distance.applyAsInt(network.switchOfEndpoint(from), network.switchOfEndpoint(to)),
                    lengths.getMin());
            assertTrue(lengths.getMax()
                    <= (fabric.routing().isAdaptive() ? fabric.routing().classes() : lengths.getMin()));
        }
    }

    /** All hosts of a switch send to two others, so one minimal path carries most of what they offer. */
    @Test
    void onASlimFlyUgalCarriesWhatMinimalRoutingCannot() {
        Function<String, RunStatus> status = routing -> Models.run(
                        Models.generated(
                                Models.example("slim_fly(5, 4)"),
                                "'routing': '" + routing + "', 'switches': {'channels': 8}"),
                        "'measure': '3000 cycles'",
                        "'load': 0.25, 'pattern': 'tornado'")
                .status();
        assertEquals(
                List.of(RunStatus.SATURATED, RunStatus.OK), List.of(status.apply("minimal"), status.apply("ugal")));
    }
}
