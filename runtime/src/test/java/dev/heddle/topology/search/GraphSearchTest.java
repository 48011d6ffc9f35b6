package dev.heddle.topology.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.RandomFabrics;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.generator.SymmetricGraph;
import dev.heddle.value.RandomStreams;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphSearchTest {
    private static OrbitGraph start(GraphSymmetry symmetry, long seed) {
        return RandomOrbitGraphs.draw(symmetry, RandomStreams.of(seed)).orElseThrow(() -> new AssertionError(symmetry));
    }

    private static PathLengths search(int switches, int degree, int groups, int moves, long seed) {
        OrbitGraph found = new GraphAnnealer(
                        start(new GraphSymmetry(switches, degree, groups, 0), seed),
                        Optional.empty(),
                        RandomStreams.of(seed))
                .run(moves, share -> {});
        return independently(found);
    }

    /** By JGraphT, whose simple graphs refuse loops. */
    private static PathLengths independently(OrbitGraph graph) {
        GraphSymmetry symmetry = graph.symmetry();
        SimpleGraph<Integer, DefaultEdge> whole = new SimpleGraph<>(DefaultEdge.class);
        IntStream.range(0, symmetry.switches()).forEach(whole::addVertex);
        for (int s = 0; s < symmetry.switches(); s++) {
            for (int link = 0; link < symmetry.degree(); link++) {
                whole.addEdge(s, graph.neighbour(s, link));
                assertEquals(s, graph.neighbour(graph.neighbour(s, link), graph.linkBack(s, link)));
            }
        }
        assertEquals(
                symmetry.switches() * symmetry.degree() / 2, whole.edgeSet().size(), "no link is repeated");
        assertTrue(whole.edgeSet().stream()
                        .filter(edge -> whole.getEdgeSource(edge) / symmetry.slots()
                                == whole.getEdgeTarget(edge) / symmetry.slots())
                        .count()
                >= (long) symmetry.localOrbits() * symmetry.groups());
        BFSShortestPath<Integer, DefaultEdge> paths = new BFSShortestPath<>(whole);
        DoubleSummaryStatistics all = whole.vertexSet().stream()
                .map(paths::getPaths)
                .flatMapToDouble(from -> whole.vertexSet().stream().mapToDouble(from::getWeight))
                .summaryStatistics();
        return Double.isInfinite(all.getMax())
                ? new PathLengths(DistanceTracker.ENDLESS, 0)
                : new PathLengths((int) all.getMax(), (long) all.getSum() / symmetry.groups());
    }

    @Test
    void everyFeasibleSmallRequestGivesASimpleConnectedGraph() {
        int requests = 0;
        for (int groups = 1; groups <= 6; groups++) {
            for (int slots = 1; slots <= 5; slots++) {
                requests += drawEach(slots, groups);
            }
        }
        assertTrue(requests > 1000);
    }

    private static int drawEach(int slots, int groups) {
        int requests = 0;
        int switches = slots * groups;
        for (int degree = 3; degree < switches; degree++) {
            int most = Math.min(slots * (slots - 1), slots * degree - (groups == 1 ? 0 : 2)) / 2;
            for (int local = 0; local <= most && switches * degree % 2 == 0; local++) {
                OrbitGraph graph = start(new GraphSymmetry(switches, degree, groups, local), ++requests);
                assertEquals(independently(graph), new BitParallelBfs(graph).read());
            }
        }
        return requests;
    }

    @Property(tries = 60, seed = "5")
    void bothMetersFollowMovesAndTheirUndoingAsJGraphTDoes(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int groups = draw.between(1, 8);
        int slots = 2 * draw.between(3, groups == 1 ? 40 : 6);
        OrbitGraph graph = start(
                new GraphSymmetry(
                        groups * slots,
                        draw.between(3, Math.min(12, groups * slots - 1)),
                        groups,
                        draw.between(0, slots / 2)),
                seed);
        RewiringMoves moves = new RewiringMoves(graph, seed % 2 == 0, RandomStreams.of(seed));
        TwoHopCounts counts = new TwoHopCounts(graph);
        for (int move = 0; move < 200; move++) {
            if (moves.tryMove()) {
                counts.follow(moves);
                if (move % 3 == 0) {
                    moves.takeBack();
                    counts.follow(moves);
                }
            }
        }
        PathLengths truth = independently(graph);
        assertEquals(truth, new BitParallelBfs(graph).read());
        assertEquals(truth.diameter() <= 3, truth.equals(counts.read(DistanceTracker.ENDLESS)));
        assertEquals(
                graph.orbits(),
                OrbitGraph.of(graph.symmetry(), graph.orbits()).orElseThrow().orbits());
    }

    @Test
    void moreSlotsThanOneBatchAreSearchedInSeveral() {
        OrbitGraph graph = start(new GraphSymmetry(1100, 3, 2, 0), 1);
        assertEquals(independently(graph), new BitParallelBfs(graph).read());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theHoffmanSingletonGraphIsFound(long seed) {
        assertEquals(new PathLengths(2, 2 * 2275 / 5), search(50, 7, 5, 1_000_000, seed));
    }

    /** The records are Graph Golf's. */
    @ParameterizedTest
    @CsvSource({"256, 8, 16, 200000, 2.736", "1024, 4, 64, 300000, 5.41788856"})
    @EnabledIfSystemProperty(named = "heddle.strict", matches = "true", disabledReason = "runs in .ci/run")
    void theRecordsAreApproachedWithinOnePercent(int switches, int degree, int groups, int moves, double record) {
        assertEquals(
                record,
                search(switches, degree, groups, moves, 1).mean(new GraphSymmetry(switches, degree, groups, 0)),
                record / 100);
    }

    @ParameterizedTest
    @CsvSource({"36, 3, 4, 3.05714", "1024, 32, 2, 1.96872", "10000, 7, 5, 4.78298", "100000, 20, 4, 3.91960"})
    void theBoundsAreGraphGolfs(int switches, int degree, int diameter, double aspl) {
        MooreBound bound = MooreBound.of(switches, degree);
        assertEquals(diameter, bound.diameter());
        assertEquals(aspl, bound.sum() / (switches - 1.0), 1e-5);
    }

    /** The best known graph has 2.736. A rotation of 16 groups alone ends near 2.755. */
    @Test
    void aSymmetryThatDoesNotCommuteBeatsARotation() {
        MetacyclicGraph voltages = new MetacyclicGraph(new MetacyclicGraph.Shape(32, 4, 7, 2), 8, new SplitMix64(1));
        double least = Stream.generate(() -> voltages.anneal(30_000, 16).orElseThrow())
                .limit(8)
                .map(graph -> new SymmetricGraph(256, 8, 16, 0, 0, 1, 1, Optional.of(SymmetricGraph.text(graph)))
                        .build(ProblemSite.root()))
                .mapToDouble(network -> SwitchDistances.search(network).aspl())
                .min()
                .orElseThrow();
        assertTrue(least < 2.75, () -> "" + least);
    }
}
