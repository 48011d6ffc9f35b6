package dev.heddle.topology.search;

import java.util.DoubleSummaryStatistics;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Makes a search minimise what its cables cost, within a bound on the distances. Their price enters the energy with a
 * weight, which a proportional-integral controller sets so that the distances stay at the bound. It must be gentle: a
 * weight that swings makes and breaks local links, and that undoes the annealing.
 */
public final class CableCostObjective {
    private static final int PLACEMENTS = 10;
    /** A sum that misses the bound by this share of it gets the controller's full answer. */
    private static final double FULL_ERROR = 0.002;
    /** It aims this share inside the bound. */
    private static final double MARGIN = 0.0001;

    private static final double INTEGRAL_GAIN = 0.03;
    private static final double PROPORTIONAL_GAIN = 0.4;

    private final long mostSum;
    private final Function<OrbitGraph, double[]> placement;
    private double[] prices = new double[0];
    private int placements;
    private double settledWeight;
    private double weight;

    /**
     * @param placement places the groups to suit a graph, and gives the price of an orbit by its offset; it is asked
     *     again now and then
     */
    public CableCostObjective(GraphSymmetry symmetry, double mostAspl, Function<OrbitGraph, double[]> placement) {
        this.placement = placement;
        mostSum = (long) Math.floor(mostAspl * symmetry.slots() * (symmetry.switches() - 1));
    }

    boolean allows(long sum) {
        return sum <= mostSum;
    }

    /** Before each stage, with the mean change in the sum that a move makes, and the share of the search that is done. */
    void steer(OrbitGraph graph, long sum, double meanChange, double done) {
        if (placements <= done * PLACEMENTS) {
            placements++;
            prices = placement.apply(graph);
        }
        if (done == 0) {
            DoubleSummaryStatistics range = DoubleStream.of(prices).summaryStatistics();
            settledWeight = range.getMax() > range.getMin() ? meanChange / (range.getMax() - range.getMin()) : 0;
        }
        double slack = Math.max(-1, Math.min(1, (1 - MARGIN - (double) sum / (double) mostSum) / FULL_ERROR));
        settledWeight *= 1 + INTEGRAL_GAIN * slack;
        weight = settledWeight * (1 + PROPORTIONAL_GAIN * slack);
    }

    /** What the last move adds to the energy. Each port bears half of its orbit's price. */
    double penalty(OrbitGraph graph, RewiringMoves move) {
        double rise = 0;
        for (int i = 0; i < move.size; i++) {
            rise += prices[graph.offset[move.ports[i]]] - prices[move.otherOffset[i]];
        }
        return weight * rise / 2;
    }

    double price(OrbitGraph graph) {
        return IntStream.of(graph.offset).mapToDouble(offset -> prices[offset]).sum() / 2;
    }
}
