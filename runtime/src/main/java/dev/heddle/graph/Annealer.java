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
    private static final int MOST_STAGES = 500;
    private static final int LEAST_MOVES_PER_STAGE = 100;
    /** A small graph freezes in fewer moves than it may be given. It is then melted again, which beats cooling more slowly. */
    private static final int MOVES_PER_PORT_TO_FREEZE = 2500;

    private static final int MOST_COOLINGS = 5;
    private static final int MOST_DRAWS = 100;
    private static final int SAMPLE_MOVES = 100;
    /** The temperature falls geometrically between these shares of a random move's mean change in the sum. */
    private static final double HOT = 0.3;

    private static final double COLD = 0.02;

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
        long coolings = budget.isPresent()
                ? 1
                : Math.max(1, Math.min(MOST_COOLINGS, moves / MOVES_PER_PORT_TO_FREEZE / symmetry.ports()));
        long stages = Math.min(MOST_STAGES, (moves + LEAST_MOVES_PER_STAGE - 1) / LEAST_MOVES_PER_STAGE);
        for (long stage = 0; stage < stages && current.sum() > leastSum; stage++) {
            double done = (double) (stage + 1) / (double) stages;
            double doneBefore = (double) stage / (double) stages;
            budget.ifPresent(cables -> cables.steer(graph, current.sum(), scale, doneBefore));
            long cooling = stage * coolings / stages;
            boolean melts = cooling > 0 && cooling > (stage - 1) * coolings / stages;
            double temperature = melts
                    ? Double.MAX_VALUE
                    : scale * HOT * StrictMath.pow(COLD / HOT, done * (double) coolings - (double) cooling);
            for (long move = moves * stage / stages;
                    move < moves * (stage + 1) / stages && current.sum() > leastSum;
                    move++) {
                step(temperature);
            }
            current = confirm();
            if (isBetter(best, bestReading)) {
                best = graph.copy();
                bestReading = current;
            }
            progress.accept(done);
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
