package dev.heddle.graph;

import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Simulated annealing on a symmetric graph, towards short distances or, within a bound on those, cheap cables. It runs
 * in stages of one temperature. Each ends with a full search, which confirms what the faster meter said and chooses the
 * meter of the next.
 */
public final class Annealer {
    private static final int MOST_DRAWS = 100;
    private static final int SAMPLE_MOVES = 100;

    private final OrbitGraph graph;
    private final Symmetry symmetry;
    private final UniformRandomProvider random;
    private final Optional<CableBudget> budget;
    private final Rewiring rewiring;
    private final BitSearch exact;
    private final long leastSum;
    private Meter meter;
    private Lengths current;

    /** Changes the graph, which must be connected. */
    public Annealer(OrbitGraph graph, Optional<CableBudget> budget, UniformRandomProvider random) {
        this.graph = graph;
        this.random = random;
        this.budget = budget;
        symmetry = graph.symmetry;
        rewiring = new Rewiring(graph, budget.isPresent() || symmetry.localOrbits() > 0, random);
        exact = new BitSearch(graph);
        leastSum = budget.isPresent()
                ? 0
                : symmetry.slots()
                        * MooreBound.of(symmetry.switches(), symmetry.degree()).sum();
        meter = exact;
        current = confirm();
    }

    /** The best graph at the end of any stage. Only a budget can stay unmet, and then that is the shortest. */
    public OrbitGraph run(long moves, DoubleConsumer progress) {
        OrbitGraph best = graph.copy();
        Lengths bestReading = current;
        double scale = meanChange();
        Cooling cooling = Cooling.of(moves, symmetry, budget.isEmpty());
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

    private boolean isBetter(OrbitGraph best, Lengths bestReading) {
        if (budget.isEmpty()) {
            return current.isBetterThan(bestReading);
        }
        CableBudget cables = budget.get();
        return cables.allows(bestReading.sum())
                ? cables.allows(current.sum()) && cables.price(graph) < cables.price(best)
                : current.sum() < bestReading.sum();
    }

    /** A sum of two-hop counts that has hidden a longer path is corrected here. */
    private Lengths confirm() {
        Lengths reading = exact.read(Meter.ENDLESS);
        if (reading.diameter() == Meter.ENDLESS) {
            reading = new Lengths(Meter.ENDLESS, Long.MAX_VALUE / 2);
        }
        if (reading.diameter() > TwoHopCounts.MOST_HOPS || !TwoHopCounts.fits(symmetry)) {
            meter = exact;
        } else if (meter.equals(exact)) {
            meter = new TwoHopCounts(graph);
        }
        return reading;
    }

    /** As in the paper, a smaller diameter always wins and a larger never does. A budget bounds only the sum. */
    private void step(double temperature) {
        if (!move()) {
            return;
        }
        int limit = budget.isPresent() ? Meter.ENDLESS - 1 : Math.min(current.diameter(), Meter.ENDLESS - 1);
        Lengths reading = meter.read(limit);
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
            Lengths reading = meter.read(Meter.ENDLESS);
            if (reading.diameter() != Meter.ENDLESS) {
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
                meter.follow(rewiring);
                return true;
            }
        }
        return false;
    }

    private void takeBack() {
        rewiring.takeBack();
        meter.follow(rewiring);
    }
}
