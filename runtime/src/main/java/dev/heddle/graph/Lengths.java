package dev.heddle.graph;

/**
 * The shortest paths of a symmetric graph.
 *
 * @param sum of the distances from the switches of one group to all
 */
public record Lengths(int diameter, long sum) {
    public double mean(Symmetry symmetry) {
        return (double) sum / symmetry.slots() / (symmetry.switches() - 1);
    }

    boolean isBetterThan(Lengths other) {
        return diameter != other.diameter ? diameter < other.diameter : sum < other.sum;
    }
}
