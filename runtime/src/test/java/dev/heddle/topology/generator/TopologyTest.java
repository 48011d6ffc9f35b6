package dev.heddle.topology.generator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Graphs;
import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.configuration.Configuration;
import dev.heddle.metric.MetricValues;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyTest {
    private static FabricPlan plan(String fabric) {
        ProblemSite root = ProblemSite.root();
        return new Planner()
                .fabric(
                        NetworkSpec.of(Configuration.parse(Models.json(fabric, "", "'load': 0"), Path.of(""), root)
                                .settings()),
                        root);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh(8, 8)                           |  64 |  64 |  112 | 14
            mesh(2, 3, 5, hosts = 2)             |  30 |  60 |   59 |  7
            torus(16, 16)                        | 256 | 256 |  512 | 16
            torus(2, 5)                          |  10 |  10 |   20 |  3
            hypercube(6)                         |  64 |  64 |  192 |  6
            fat_tree(4, 3)                       |  48 |  64 |  128 |  4
            fat_tree(18, 2, pods = 36)           |  54 | 648 |  648 |  2
            fat_tree(5, 1)                       |   1 |   5 |    0 |  0
            flattened_butterfly(4, 4, hosts = 4) |  16 |  64 |   48 |  2
            dragonfly(2)                         |  36 |  72 |   90 |  3
            dragonfly(1, 4, 2, groups = 5)       |  20 |  20 |   40 |  3
            """)
    void sizesAreThoseOfTheTextbooks(String topology, double switches, double hosts, double links, double diameter) {
        MetricValues metrics =
                plan(Models.generated(Models.example(topology), "")).metrics();
        assertEquals(
                List.of(switches, hosts, links, hosts, diameter),
                Stream.of("switches", "hosts", "links", "host_links", "diameter")
                        .map(name -> metrics.value(name).orElseThrow())
                        .toList());
    }

    @Property(tries = 200, seed = "8")
    void linksArePairedAndDistancesAgreeWithJGraphT(@ForAll long seed) {
        FabricPlan plan = plan(new RandomFabrics(seed).fabric(2, false, "'links': {}"));
        Network network = plan.network();
        IntStream.range(0, network.ports())
                .filter(port -> network.peer(port) != Network.NONE)
                .forEach(port -> assertEquals(port, network.peer(network.peer(port))));

        IntBinaryOperator oracle = Graphs.distances(network);
        int n = network.switches();
        int[] all = IntStream.range(0, n * n)
                .map(pair -> oracle.applyAsInt(pair / n, pair % n))
                .toArray();
        for (SwitchDistances distances : List.of(plan.topology().distances(network), SwitchDistances.search(network))) {
            assertEquals(IntStream.of(all).max().orElseThrow(), distances.diameter());
            assertEquals(IntStream.of(all).sum(), distances.aspl() * n * (n - 1), 1e-6);
        }
    }

    @Test
    void theSearchAgreesWithTheClosedFormPastOneWordOfSwitches() {
        FabricPlan plan = plan(Models.generated(Models.call("torus", 7, 6, 5), ""));
        assertEquals(
                plan.topology().distances(plan.network()).aspl(),
                SwitchDistances.search(plan.network()).aspl(),
                1e-12);
    }

    @Test
    void aTiledButterflyNumbersItsHostsRowByRow() {
        Network network = plan(Models.generated(Models.example("flattened_butterfly(2, 2, hosts = [2, 2])"), ""))
                .network();
        assertArrayEquals(
                new int[] {0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3},
                IntStream.range(0, 16).map(network::switchOfEndpoint).toArray());
    }
}
