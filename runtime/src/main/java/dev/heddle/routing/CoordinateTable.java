package dev.heddle.routing;

import dev.heddle.topology.generator.LatticeCoordinates;
import dev.heddle.topology.generator.MeshOrTorus;

/** Where switches lie in a lattice, from a table. */
public final class CoordinateTable {

    private final int dimensions;
    private final int[] radices;
    private final int[] table;

    public CoordinateTable(LatticeCoordinates lattice) {
        dimensions = lattice.dimensions();
        radices = lattice.radices().stream().mapToInt(Integer::intValue).toArray();
        table = lattice.coordinates();
    }

    public int of(int switchId, int dimension) {
        return table[switchId * dimensions + dimension];
    }

    int radix(int dimension) {
        return radices[dimension];
    }

    /** The lowest dimension in which two distinct switches differ. */
    public int firstDifference(int here, int there) {
        int dimension = 0;
        while (of(here, dimension) == of(there, dimension)) {
            dimension++;
        }
        return dimension;
    }

    /** The highest dimension in which two distinct switches differ. */
    public int lastDifference(int here, int there) {
        int dimension = dimensions - 1;
        while (of(here, dimension) == of(there, dimension)) {
            dimension--;
        }
        return dimension;
    }

    /** The mesh port that leads towards a switch along one dimension. */
    public int meshPort(int here, int there, int dimension) {
        return MeshOrTorus.port(dimension, of(here, dimension) < of(there, dimension));
    }

    /** Positive if the way up a ring is the shorter, negative if the way down is, and 0 at exactly half way. */
    public int upwardAdvantage(int from, int to, int dimension) {
        int stepsUp = to > from ? to - from : to - from + radices[dimension];
        return radices[dimension] - 2 * stepsUp;
    }
}
