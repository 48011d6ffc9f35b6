package dev.heddle.topology.search;

/**
 * The shortest paths of a symmetric graph.
 *
 * @param sum of the distances from the switches of one group to all
 */
public record PathLengths(int diameter, long sum) {
    public double mean(GraphSymmetry symmetry) {
        return (double) sum / symmetry.slots() / (symmetry.switches() - 1);
    }

    boolean isBetterThan(PathLengths other) {
        return diameter != other.diameter ? diameter < other.diameter : sum < other.sum;
    }
}
