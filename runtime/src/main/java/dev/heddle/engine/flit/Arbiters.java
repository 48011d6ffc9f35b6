package dev.heddle.engine.flit;

/**
 * A bank of round-robin arbiters. Each keeps the least key offered, so the order of offers does not matter, and the
 * arbiters of all switches can be served in one pass without branches.
 */
final class Arbiters {
    /** Enough for the channels of the largest switch; contenders of one arbiter are no further apart. */
    static final int DISTANCE_BITS = 20;

    private static final int POINTER = 0;
    private static final int LEAST = 1;
    private static final int STRIDE = 2;

    private final int[] table;

    Arbiters(int count) {
        table = new int[count * STRIDE];
        for (int arbiter = 0; arbiter < count; arbiter++) {
            reset(arbiter);
        }
    }

    /** How far round from the arbiter's pointer a contender lies. */
    int distance(int arbiter, int contender) {
        return (contender - table[arbiter * STRIDE + POINTER]) & ((1 << DISTANCE_BITS) - 1);
    }

    /** Keys are not negative. */
    void offer(int arbiter, int key) {
        int excess = table[arbiter * STRIDE + LEAST] - key;
        table[arbiter * STRIDE + LEAST] = key + (excess & excess >> 31);
    }

    /** 1 if the key, which was offered, is the least; else 0. */
    int leads(int arbiter, int key) {
        return (key - table[arbiter * STRIDE + LEAST] - 1) >>> 31;
    }

    void reset(int arbiter) {
        table[arbiter * STRIDE + LEAST] = Integer.MAX_VALUE;
    }

    void movePast(int arbiter, int winner) {
        table[arbiter * STRIDE + POINTER] = winner + 1;
    }
}
