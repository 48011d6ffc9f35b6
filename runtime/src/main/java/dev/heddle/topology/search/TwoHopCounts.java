package dev.heddle.topology.search;

/**
 * Counts the walks of up to two links from each switch of a group to every other. Pairs without one are taken to be
 * three hops apart, so a reading is exact if the diameter is at most 3, which it cannot see. A walk of two links is a
 * pair of ports of the switch in its middle, so a move changes O(degree) counts.
 */
final class TwoHopCounts implements DistanceTracker {
    static final int MOST_HOPS = 3;
    private static final long MOST_COUNTS = 1 << 26;

    private final OrbitGraph graph;
    private final int groups;
    private final int switches;
    /** From slot a to slot b, k groups on: at {@code a * switches + b * groups + k}. */
    private final char[] walks;
    /** The ports as they have been counted. */
    private final int[] far;

    private final int[] offset;
    private long beyondTwoHops;

    TwoHopCounts(OrbitGraph graph) {
        this.graph = graph;
        groups = graph.groups;
        switches = graph.symmetry.switches();
        far = graph.far.clone();
        offset = graph.offset.clone();
        walks = new char[graph.symmetry.slots() * switches];
        beyondTwoHops = walks.length;
        for (int slot = 0; slot < graph.symmetry.slots(); slot++) {
            beyondTwoHops += count(slot, slot, 0, 1);
        }
        for (int port = 0; port < far.length; port++) {
            int slot = port / graph.degree;
            beyondTwoHops += count(slot, far[port], offset[port], 1) + countPairs(port, slot * graph.degree, port, 1);
        }
    }

    static boolean fits(GraphSymmetry symmetry) {
        return (long) symmetry.slots() * symmetry.switches() <= MOST_COUNTS;
    }

    @Override
    public void follow(RewiringMoves move) {
        for (int i = 0; i < move.size; i++) {
            int port = move.ports[i];
            countWalksThrough(port, -1);
            far[port] = graph.far[port];
            offset[port] = graph.offset[port];
            countWalksThrough(port, 1);
        }
    }

    @Override
    public PathLengths read(int diameterLimit) {
        long direct = far.length;
        long others = (long) walks.length - graph.symmetry.slots();
        return new PathLengths(
                beyondTwoHops > 0 ? MOST_HOPS : others > direct ? 2 : 1, 2 * others - direct + beyondTwoHops);
    }

    private void countWalksThrough(int port, int change) {
        int slot = port / graph.degree;
        beyondTwoHops += count(slot, far[port], offset[port], change)
                + countPairs(port, slot * graph.degree, port, change)
                + countPairs(port, port + 1, (slot + 1) * graph.degree, change);
    }

    private int countPairs(int port, int firstOther, int end, int change) {
        int slot = far[port];
        int shift = offset[port];
        int emptied = 0;
        for (int other = firstOther; other < end; other++) {
            emptied += count(slot, far[other], offset[other] - shift, change)
                    + count(far[other], slot, shift - offset[other], change);
        }
        return emptied;
    }

    /** Returns 1 if the count becomes 0, and -1 if it was. Without branches, since none could be predicted. */
    private int count(int from, int to, int shift, int change) {
        int index = from * switches + to * groups + shift + (maskIfNegative(shift) & groups);
        int before = walks[index];
        walks[index] = (char) (before + change);
        return maskIfNegative(before - 1) - maskIfNegative(before + change - 1);
    }

    private static int maskIfNegative(int value) {
        return value >> (Integer.SIZE - 1);
    }
}
