package dev.heddle.topology.search;

import java.util.Arrays;

/**
 * Breadth-first search from the switches of one group at once, a bit for each. A slot's row holds these bits for each
 * group in turn, and then again, so that following a port is one pass from that port's offset on. A reading costs
 * O(switches * degree * diameter) for each 64 slots.
 */
public final class BitParallelBfs implements DistanceTracker {
    private static final int MOST_WORDS = 8;

    private final OrbitGraph graph;
    private final int slots;
    /** Of each switch. */
    private final int words;
    /** Half a row. */
    private final int run;

    private final int[] starts;
    private long[] reached;
    private long[] next;

    public BitParallelBfs(OrbitGraph graph) {
        this.graph = graph;
        slots = graph.symmetry.slots();
        int allWords = (slots + Long.SIZE - 1) / Long.SIZE;
        int batches = (allWords + MOST_WORDS - 1) / MOST_WORDS;
        words = (allWords + batches - 1) / batches;
        run = graph.groups * words;
        starts = new int[graph.mate.length];
        reached = new long[2 * slots * run];
        next = new long[reached.length];
    }

    public PathLengths read() {
        return read(ENDLESS);
    }

    @Override
    public PathLengths read(int diameterLimit) {
        for (int port = 0; port < starts.length; port++) {
            starts[port] = graph.far[port] * 2 * run + graph.offset[port] * words;
        }
        int diameter = 0;
        long sum = 0;
        for (int first = 0; first < slots; first += words * Long.SIZE) {
            int sources = Math.min(slots - first, words * Long.SIZE);
            start(first, sources);
            long all = (long) sources * graph.symmetry.switches();
            long known = sources;
            for (int distance = 1; known < all; distance++) {
                long before = known;
                known = distance > diameterLimit ? before : spread();
                if (known == before) {
                    return new PathLengths(ENDLESS, 0);
                }
                sum += (known - before) * distance;
                diameter = Math.max(diameter, distance);
            }
        }
        return new PathLengths(diameter, sum);
    }

    private void start(int first, int sources) {
        Arrays.fill(reached, 0);
        for (int source = 0; source < sources; source++) {
            int word = (first + source) * 2 * run + source / Long.SIZE;
            reached[word] = 1L << source;
            reached[word + run] = 1L << source;
        }
    }

    /** Takes every search one hop further, and returns how many pairs are joined then. */
    private long spread() {
        long known = 0;
        for (int slot = 0; slot < slots; slot++) {
            int word = 0;
            for (; word + 4 <= run; word += 4) {
                known += gatherFour(slot, word);
            }
            for (; word < run; word++) {
                known += gatherOne(slot, word);
            }
            System.arraycopy(next, slot * 2 * run, next, slot * 2 * run + run, run);
        }
        long[] old = reached;
        reached = next;
        next = old;
        return known;
    }

    /** Four words at a time stay in registers, and share their bounds checks. */
    private int gatherFour(int slot, int word) {
        long[] bits = reached;
        int own = slot * 2 * run + word;
        long a = bits[own];
        long b = bits[own + 1];
        long c = bits[own + 2];
        long d = bits[own + 3];
        for (int port = slot * graph.degree, end = port + graph.degree; port < end; port++) {
            int at = starts[port] + word;
            a |= bits[at];
            b |= bits[at + 1];
            c |= bits[at + 2];
            d |= bits[at + 3];
        }
        next[own] = a;
        next[own + 1] = b;
        next[own + 2] = c;
        next[own + 3] = d;
        return Long.bitCount(a) + Long.bitCount(b) + Long.bitCount(c) + Long.bitCount(d);
    }

    private int gatherOne(int slot, int word) {
        int own = slot * 2 * run + word;
        long bits = reached[own];
        for (int port = slot * graph.degree, end = port + graph.degree; port < end; port++) {
            bits |= reached[starts[port] + word];
        }
        next[own] = bits;
        return Long.bitCount(bits);
    }
}
