package dev.heddle.routing;

import dev.heddle.topology.Network;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * The ways to one switch: each switch's cost from there, and the links that a packet may take to lower it.
 *
 * @param cost by switch; {@link #UNREACHABLE} where there is no way
 * @param allowed which ports that lead to a switch are steps on a way
 */
public record CostsToSwitch(IntToLongFunction cost, IntPredicate allowed) {
    public static final long UNREACHABLE = Long.MAX_VALUE;

    /** The switches that have a way, farthest first, so that every step leads to a later one. */
    int[] farthestFirst(int switches) {
        int switchBits = Integer.numberOfTrailingZeros(Network.MAX_NODES);
        return IntStream.range(0, switches)
                .filter(s -> cost.applyAsLong(s) != UNREACHABLE)
                .mapToLong(s -> (-cost.applyAsLong(s) << switchBits) | s)
                .sorted()
                .mapToInt(key -> (int) (key & (Network.MAX_NODES - 1)))
                .toArray();
    }
}
