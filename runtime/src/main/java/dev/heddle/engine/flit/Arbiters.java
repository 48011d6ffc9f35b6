package dev.heddle.engine.flit;

import java.util.Arrays;

/**
 * A bank of round-robin arbiters, one word each: its pointer, under the key of its best offer so far. Keeping the least
 * word needs no branch and no order among the offers, so the arbiters of all switches are served in one pass.
 *
 * <p>From the top, a key is the rank if this bank heeds ranks, the contender's distance from the pointer, and the
 * offer's <em>tag</em>: its rank again and its turn, which order the offers of one contender.
 */
final class Arbiters {
    static final int ID_BITS = 26;
    static final int TURN_BITS = 6;

    private static final int TAG_BITS = TURN_BITS + 2;
    private static final long ID_MASK = (1L << ID_BITS) - 1;
    private static final int DISTANCE_SHIFT = ID_BITS + TAG_BITS;
    private static final int RANK_SHIFT = DISTANCE_SHIFT + ID_BITS;
    private static final int IDLE_SHIFT = RANK_SHIFT + 2;
    private static final long IDLE = 1L << IDLE_SHIFT;

    private final long[] words;
    private final long rankMask;

    /** The arbiters that have an offer, each once; one spare place takes the write of a repeat. */
    private final int[] busy;

    private int busyCount;

    Arbiters(int count, boolean heedsRanks) {
        words = new long[count];
        busy = new int[count + 1];
        rankMask = heedsRanks ? -1 : 0;
        Arrays.fill(words, IDLE);
    }

    /** Ranks run from 0 to 3, lower first. */
    static int tag(int rank, int turn) {
        return rank << TURN_BITS | turn;
    }

    static int turn(int tag) {
        return tag & ((1 << TURN_BITS) - 1);
    }

    void offer(int arbiter, int contender, int tag) {
        long word = words[arbiter];
        long pointer = word & ID_MASK;
        long offered = ((tag >> TURN_BITS) & rankMask) << RANK_SHIFT
                | ((contender - pointer) & ID_MASK) << DISTANCE_SHIFT
                | (long) tag << ID_BITS
                | pointer;
        long excess = word - offered;
        words[arbiter] = offered + (excess & (excess >> 63));
        busy[busyCount] = arbiter;
        busyCount += (int) (word >>> IDLE_SHIFT);
    }

    /** Passes each arbiter's choice on to the chosen contender's arbiter in the other bank, and forgets the offers. */
    void offerChoicesTo(Arbiters others) {
        for (int i = 0; i < busyCount; i++) {
            int arbiter = busy[i];
            long word = words[arbiter];
            words[arbiter] = IDLE | (word & ID_MASK);
            others.offer(chosen(word), arbiter, tagOf(word));
        }
        busyCount = 0;
    }

    /** Adds each arbiter, its choice and that offer's tag to the list, and forgets the offers. */
    void listChoices(Matches matches, boolean arbitersAreInputs) {
        matches.reserve(busyCount);
        for (int i = 0; i < busyCount; i++) {
            int arbiter = busy[i];
            long word = words[arbiter];
            words[arbiter] = IDLE | (word & ID_MASK);
            matches.add(
                    arbitersAreInputs ? arbiter : chosen(word),
                    arbitersAreInputs ? chosen(word) : arbiter,
                    tagOf(word));
        }
        busyCount = 0;
    }

    /** Only for an arbiter without offers. */
    void movePast(int arbiter, int winner) {
        words[arbiter] = IDLE | ((winner + 1) & ID_MASK);
    }

    private static int chosen(long word) {
        return (int) ((word + (word >>> DISTANCE_SHIFT)) & ID_MASK);
    }

    private static int tagOf(long word) {
        return (int) (word >>> ID_BITS) & ((1 << TAG_BITS) - 1);
    }
}
