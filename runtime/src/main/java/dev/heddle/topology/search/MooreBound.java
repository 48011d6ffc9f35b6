package dev.heddle.topology.search;

/**
 * The least diameter and distances that a graph of some size and degree can have (Cerf, Cowan, Mullin and Stanton,
 * 1974): at most d(d - 1)^(i - 1) vertices lie i hops from any one.
 *
 * @param sum of the distances from one vertex
 */
public record MooreBound(int diameter, long sum) {
    /** The degree must allow a connected graph. */
    public static MooreBound of(int vertices, int degree) {
        int distance = 0;
        long sum = 0;
        for (long left = vertices - 1L, level = degree; left > 0; level *= degree - 1) {
            sum += ++distance * Math.min(level, left);
            left -= level;
        }
        return new MooreBound(distance, sum);
    }
}
