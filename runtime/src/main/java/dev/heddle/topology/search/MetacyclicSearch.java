package dev.heddle.topology.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Tries the {@link MetacyclicGraph}s that also have a wanted symmetry. Which group suits a size is not known beforehand, so
 * they compete: each is annealed once, the worse half drops out, and so on until the last few share the moves that are left.
 */
public final class MetacyclicSearch {
    /** Larger bases gain little over a plain search, and a base of one is too rigid. */
    private static final int LEAST_BASE = 2;

    private static final int MOST_BASE = 8;
    private static final int FINALISTS = 3;
    private static final int MOVES_PER_PORT = 1500;

    /** Beyond, the twists to try take too long to list. */
    private static final int MOST_SWITCHES = 1 << 14;

    private final GraphSymmetry symmetry;
    private final UniformRandomProvider random;
    private final Map<MetacyclicGraph.Shape, PathLengths> scores = new HashMap<>();
    private Optional<OrbitGraph> best = Optional.empty();
    private PathLengths bestReading = new PathLengths(DistanceTracker.ENDLESS, 0);
    private long movesMade;

    private MetacyclicSearch(GraphSymmetry symmetry, UniformRandomProvider random) {
        this.symmetry = symmetry;
        this.random = random;
    }

    /** Gives up to half of the moves to these graphs, and the rest to the annealing of the start. Returns the better. */
    public static OrbitGraph run(OrbitGraph start, long moves, UniformRandomProvider random, DoubleConsumer progress) {
        MetacyclicSearch search = new MetacyclicSearch(start.symmetry, random);
        search.compete(moves / 2, made -> progress.accept((double) made / (double) moves));
        if (search.isPerfect()) {
            return search.best.orElseThrow();
        }
        double before = moves == 0 ? 0 : (double) search.movesMade / (double) moves;
        OrbitGraph plain = new GraphAnnealer(start, Optional.empty(), random)
                .run(moves - search.movesMade, share -> progress.accept(before + share * (1 - before)));
        return search.best
                .filter(any -> search.bestReading.isBetterThan(new BitParallelBfs(plain).read()))
                .orElse(plain);
    }

    private boolean isPerfect() {
        return best.isPresent()
                && bestReading.sum()
                        == symmetry.slots()
                                * MooreBound.of(symmetry.switches(), symmetry.degree())
                                        .sum();
    }

    private void compete(long moves, LongConsumer progress) {
        List<MetacyclicGraph.Shape> field =
                symmetry.localOrbits() > 0 || symmetry.switches() > MOST_SWITCHES ? List.of() : shapes();
        while (!field.isEmpty()) {
            for (MetacyclicGraph.Shape shape : field) {
                long needed = (long) MOVES_PER_PORT * shape.base() * symmetry.degree();
                if (movesMade + needed > moves || isPerfect()) {
                    return;
                }
                movesMade += needed;
                new MetacyclicGraph(shape, symmetry.degree(), random)
                        .anneal(needed, symmetry.groups())
                        .ifPresent(graph -> score(shape, graph));
                progress.accept(movesMade);
            }
            field = field.stream()
                    .filter(scores::containsKey)
                    .sorted(Comparator.comparing(
                            scores::get,
                            Comparator.comparingInt(PathLengths::diameter).thenComparingLong(PathLengths::sum)))
                    .limit(Math.max(FINALISTS, field.size() / 2))
                    .toList();
        }
    }

    private void score(MetacyclicGraph.Shape shape, OrbitGraph graph) {
        PathLengths reading = new BitParallelBfs(graph).read();
        scores.merge(shape, reading, (old, now) -> now.isBetterThan(old) ? now : old);
        if (reading.isBetterThan(bestReading)) {
            bestReading = reading;
            best = Optional.of(graph);
        }
    }

    /** The cheapest first. One word of bits must hold a search from each slot, and a base has no half links. */
    private List<MetacyclicGraph.Shape> shapes() {
        List<MetacyclicGraph.Shape> shapes = new ArrayList<>();
        for (int base = LEAST_BASE; base <= MOST_BASE; base++) {
            for (int k = 2; k * base <= Long.SIZE && base * symmetry.degree() % 2 == 0; k++) {
                int m = symmetry.switches() / (base * k);
                if (m > 2 && m * k * base == symmetry.switches() && m % symmetry.groups() == 0) {
                    shapes.addAll(twists(m, k, base));
                }
            }
        }
        return shapes;
    }

    /** Twists that have the same powers give much the same group, so only the least of them is tried. */
    private static List<MetacyclicGraph.Shape> twists(int m, int k, int base) {
        Set<Set<Integer>> seen = new HashSet<>();
        List<MetacyclicGraph.Shape> shapes = new ArrayList<>();
        for (int twist = 1; twist < m; twist++) {
            int factor = twist;
            List<Integer> powers =
                    Stream.iterate(factor, power -> power * factor % m).limit(k).toList();
            if (powers.get(k - 1) == 1 && seen.add(Set.copyOf(powers))) {
                shapes.add(new MetacyclicGraph.Shape(m, k, twist, base));
            }
        }
        return shapes;
    }
}
