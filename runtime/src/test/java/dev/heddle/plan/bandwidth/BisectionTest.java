package dev.heddle.plan.bandwidth;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.Subnets;
import dev.heddle.configuration.Configuration;
import dev.heddle.metric.MetricValues;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BisectionTest {
    private static MetricValues figures(String fabric) {
        ProblemSite root = ProblemSite.root();
        Configuration configuration = Configuration.parse(Models.json(fabric, "", "'load': 0"), Path.of(""), root);
        return new Planner()
                .fabric(NetworkSpec.of(configuration.settings()), root)
                .metrics();
    }

    private static double figure(String fabric, String name) {
        return figures(fabric).value(name).orElseThrow();
    }

    /** In links. A grid is cut across its longest dimension, and a tree through half of its uplinks. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            torus(8, 8)               | 16  | 0.25
            torus(16, 4)              | 8   | 0.25
            torus(6, 12, 6)           | 72  | 0.1666667
            mesh(10, 6)               | 6   | 0.5
            fat_tree(4, 3)            | 32  | 1
            leaf_spine(288, 16, 1, 3) | 48  | 3
            leaf_spine(128, 64, 8)    | 512 | 1
            """)
    void generatedTopologies(String topology, double bisection, double oversubscription) {
        MetricValues figures = figures(Models.generated(Models.example(topology), ""));
        assertEquals(bisection, figures.value("bisection").orElseThrow());
        assertEquals(oversubscription, figures.value("oversubscription").orElseThrow(), 1e-6);
    }

    @Test
    void anInfiniBandFabricCountsInGigabits() {
        assertEquals(
                16 * 100,
                figure(
                        Models.generated(Models.call("leaf_spine", 32, 8), Subnets.standard("'speed': 'EDR'")),
                        "bisection"),
                1e-6);
    }

    /** Two pods of two leaves and a spine. Each leaf has an uplink for each host, but a pod has one for its two. */
    @Test
    void aTreeThatTapersAboveItsLeavesIsOversubscribed() {
        List<int[]> links = new ArrayList<>(List.of(new int[] {4, 6}, new int[] {5, 6}));
        IntStream.range(0, 4).forEach(leaf -> links.add(new int[] {leaf, 4 + leaf / 2}));
        String fabric = Models.wired(7, 4, links, "");
        assertEquals(2, figure(fabric, "oversubscription"));
        assertEquals(1, figure(fabric, "bisection"));
    }

    @Property(tries = 200, seed = "7")
    void theSearchFindsTheNarrowestOfAllCutsOfASmallFabric(@ForAll long seed) {
        String fabric = new RandomFabrics(seed).irregular("auto", "'links': {}");
        Network network = Models.fabric(fabric).network();
        int[] hosts = network.hostsPerSwitch();
        int narrowest = IntStream.range(0, 1 << network.switches())
                .map(sides -> (int) network.interSwitchLinks()
                                .filter(port ->
                                        (sides >> network.switchOf(port) & 1) != (sides >> network.neighbour(port) & 1))
                                .count()
                        + Math.abs(IntStream.range(0, hosts.length)
                                        .map(s -> (sides >> s & 1) == 1 ? hosts[s] : -hosts[s])
                                        .sum())
                                / 2)
                .min()
                .orElseThrow();
        assertEquals(
                network.endpoints() < 2 ? OptionalDouble.empty() : OptionalDouble.of(narrowest),
                figures(fabric).value("bisection"));
    }
}
