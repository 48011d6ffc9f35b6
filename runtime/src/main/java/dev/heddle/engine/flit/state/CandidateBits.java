package dev.heddle.engine.flit.state;

import dev.heddle.routing.Hop;
import dev.heddle.routing.ChannelRange;

/** The terms of a routing candidate, packed in an int: its channels, its rank and whether it needs an empty buffer. */
public final class CandidateBits {
    private static final int BITS = 6;
    private static final int MASK = (1 << BITS) - 1;
    private static final int NEEDS_EMPTY = 1 << (2 * BITS);
    private static final int SPARE_SHIFT = 2 * BITS + 1;
private static final int RANK_SHIFT = SPARE_SHIFT + BITS;

    private CandidateBits() {}

    public static int of(ChannelRange channels, int rank, boolean needsEmpty) {
        return channels.first() | (channels.last() << BITS) | (needsEmpty ? NEEDS_EMPTY : 0) | (rank << RANK_SHIFT);
    }

    /** Empty channels, of which so many must be left to others. */
public static int sparing(ChannelRange channels, int spare) { return of(channels, Hop.PREFERRED, true) | spare << SPARE_SHIFT; }

static int spare(int terms) { return terms >> SPARE_SHIFT & MASK; }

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
