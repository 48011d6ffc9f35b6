package dev.heddle.engine.flit.state;

import dev.heddle.routing.ChannelRange;

/** The terms of a routing candidate, packed in an int: its channels, its rank and whether it needs an empty buffer. */
public final class CandidateBits {
    private static final int BITS = 6;
    private static final int MASK = (1 << BITS) - 1;
    private static final int NEEDS_EMPTY = 1 << (2 * BITS);
    private static final int RANK_SHIFT = 2 * BITS + 1;

    private CandidateBits() {}

    public static int of(ChannelRange channels, int rank, boolean needsEmpty) {
        return channels.first() | (channels.last() << BITS) | (needsEmpty ? NEEDS_EMPTY : 0) | (rank << RANK_SHIFT);
    }

    /** One bit per channel. */
    public static long channels(int terms) {
        return (-1L << (terms & MASK)) & (-1L >>> (MASK - ((terms >> BITS) & MASK)));
    }

    static boolean needsEmpty(int terms) {
        return (terms & NEEDS_EMPTY) != 0;
    }

    public static int rank(int terms) {
        return terms >> RANK_SHIFT;
    }
}
