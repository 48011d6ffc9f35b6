package dev.heddle.topology.search;

/** Follows the distances of one graph while it is rewired. */
interface DistanceTracker {
    /** The diameter of a graph that is not connected. */
    int ENDLESS = Integer.MAX_VALUE;

    /** Must be told of each move, and of each that is taken back. */
    default void follow(RewiringMoves move) {}

    /** A diameter past the limit may be given as {@link #ENDLESS}. */
    PathLengths read(int diameterLimit);
}
