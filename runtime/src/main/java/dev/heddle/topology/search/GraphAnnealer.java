package dev.heddle.topology.search;

import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Simulated annealing on a symmetric graph, towards short distances or, within a bound on those, cheap cables. It runs
 * in stages of one temperature. Each ends with a full search, which confirms what the faster distance tracker said and chooses the
 * distance tracker of the next.
 */
public final class GraphAnnealer {
    private static final int MOST_DRAWS = 100;
    private static final int SAMPLE_MOVES = 100;

    private final OrbitGraph graph;
    private final GraphSymmetry symmetry;
    private final UniformRandomProvider random;
    private final Optional<CableCostObjective> budget;
    private final RewiringMoves rewiring;
    private final BitParallelBfs exact;
    private final long leastSum;
    private DistanceTracker tracker;
    private PathLengths current;

    /** Changes the graph, which must be connected. */
    public GraphAnnealer(OrbitGraph graph, Optional<CableCostObjective> budget, UniformRandomProvider random) {
        this.graph = graph;
        this.random = random;
        this.budget = budget;
        symmetry = graph.symmetry;
        rewiring = new RewiringMoves(graph, budget.isPresent() || symmetry.localOrbits() > 0, random);
        exact = new BitParallelBfs(graph);
        leastSum = budget.isPresent()
                ? 0
                : symmetry.slots()
                        * MooreBound.of(symmetry.switches(), symmetry.degree()).sum();
        tracker = exact;
        current = confirm();
    }

    /** The best graph at the end of any stage. Only a budget can stay unmet, and then that is the shortest. */
    public OrbitGraph run(long moves, DoubleConsumer progress) {
        OrbitGraph best = graph.copy();
        PathLengths bestReading = current;
        double scale = meanChange();
        CoolingSchedule cooling = CoolingSchedule.of(moves, symmetry, budget.isEmpty());
        for (long stage = 0; stage < cooling.stages() && current.sum() > leastSum; stage++) {
            double done = cooling.before(stage);
            budget.ifPresent(cables -> cables.steer(graph, current.sum(), scale, done));
            double temperature = scale * cooling.temperature(stage);
            for (long move = cooling.movesOf(stage); move > 0 && current.sum() > leastSum; move--) {
                step(temperature);
            }
            current = confirm();
            if (isBetter(best, bestReading)) {
                best = graph.copy();
                bestReading = current;
            }
            progress.accept(cooling.before(stage + 1));
        }
        return best;
    }

    private boolean isBetter(OrbitGraph best, PathLengths bestReading) {
        if (budget.isEmpty()) {
            return current.isBetterThan(bestReading);
        }
        CableCostObjective cables = budget.get();
        return cables.allows(bestReading.sum())
                ? cables.allows(current.sum()) && cables.price(graph) < cables.price(best)
                : current.sum() < bestReading.sum();
    }

    /** A sum of two-hop counts that has hidden a longer path is corrected here. */
    private PathLengths confirm() {
        PathLengths reading = exact.read(DistanceTracker.ENDLESS);
        if (reading.diameter() == DistanceTracker.ENDLESS) {
            reading = new PathLengths(DistanceTracker.ENDLESS, Long.MAX_VALUE / 2);
        }
        if (reading.diameter() > TwoHopCounts.MOST_HOPS || !TwoHopCounts.fits(symmetry)) {
            tracker = exact;
        } else if (tracker.equals(exact)) {
            tracker = new TwoHopCounts(graph);
        }
        return reading;
    }

    /** As in the paper, a smaller diameter always wins and a larger never does. A budget bounds only the sum. */
    private void step(double temperature) {
        if (!move()) {
            return;
        }
        int limit = budget.isPresent()
                ? DistanceTracker.ENDLESS - 1
                : Math.min(current.diameter(), DistanceTracker.ENDLESS - 1);
        PathLengths reading = tracker.read(limit);
        double rise = (double) (reading.sum() - current.sum())
                + (budget.isPresent() ? budget.get().penalty(graph, rewiring) : 0);
        boolean shrinks = budget.isEmpty() && reading.diameter() < current.diameter();
        if (reading.diameter() <= limit
                && (shrinks || rise <= 0 || random.nextDouble() < StrictMath.exp(-rise / temperature))) {
            current = reading;
        } else {
            takeBack();
        }
    }

    private double meanChange() {
        double sum = 0;
        int samples = 0;
        for (int i = 0; i < SAMPLE_MOVES && move(); i++) {
            PathLengths reading = tracker.read(DistanceTracker.ENDLESS);
            if (reading.diameter() != DistanceTracker.ENDLESS) {
                sum += (double) Math.abs(reading.sum() - current.sum());
                samples++;
            }
            takeBack();
        }
        return Math.max(1, sum / Math.max(1, samples));
    }

    private boolean move() {
        for (int draw = 0; draw < MOST_DRAWS; draw++) {
            if (rewiring.tryMove()) {
                tracker.follow(rewiring);
                return true;
            }
        }
        return false;
    }

    private void takeBack() {
        rewiring.takeBack();
        tracker.follow(rewiring);
    }
}
