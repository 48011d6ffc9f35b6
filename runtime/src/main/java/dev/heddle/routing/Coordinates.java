package dev.heddle.routing;

import dev.heddle.topology.Grid;
import dev.heddle.topology.Lattice;

/** Where switches lie in a lattice, from a table. */
final class Coordinates {

    private final int dimensions;
    private final int[] radices;
    private final int[] table;

    Coordinates(Lattice lattice) {
        dimensions = lattice.dimensions();
        radices = lattice.radices().stream().mapToInt(Integer::intValue).toArray();
        table = lattice.coordinates();
    }

    int of(int switchId, int dimension) {
        return table[switchId * dimensions + dimension];
    }

    int radix(int dimension) {
        return radices[dimension];
    }

    /** The lowest dimension in which two distinct switches differ. */
    int firstDifference(int here, int there) {
        int dimension = 0;
        while (of(here, dimension) == of(there, dimension)) {
            dimension++;
        }
        return dimension;
    }

    /** The highest dimension in which two distinct switches differ. */
    int lastDifference(int here, int there) {
        int dimension = dimensions - 1;
        while (of(here, dimension) == of(there, dimension)) {
            dimension--;
        }
        return dimension;
    }

    /** The mesh port that leads towards a switch along one dimension. */
    int meshPort(int here, int there, int dimension) {
        return Grid.port(dimension, of(here, dimension) < of(there, dimension));
    }

    /** Positive if the way up a ring is the shorter, negative if the way down is, and 0 at exactly half way. */
    int upwardAdvantage(int from, int to, int dimension) {
        int stepsUp = to > from ? to - from : to - from + radices[dimension];
        return radices[dimension] - 2 * stepsUp;
    }
}
