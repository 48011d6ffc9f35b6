package dev.heddle.engine.flit.allocator;

/**
 * An input's request for an output, or their match, in one long. Its <em>tag</em> orders the requests between the same
 * two ends: a rank from 0 to 3, lower first, and then a turn. The fields lie where {@link RoundRobinArbiters} want them:
 *
 * <pre>| mark: 2 | rank: 2 | output: 26 | rank: 2 | turn: 6 | input: 26 |</pre>
 */
public final class AllocationRequest {
    public static final int ID_BITS = 26;
    static final int ID_MASK = (1 << ID_BITS) - 1;
    public static final int TURN_MASK = 63;
    static final int OUTPUT_SHIFT = ID_BITS + 8;

    private static final int RANK_SHIFT = OUTPUT_SHIFT + ID_BITS;
    /** The upper bit makes a request negative; with the lower, its difference from a pointer cannot overflow. */
    private static final long MARK = 3L << 62;

    /** The fields that count where ranks only order the requests of one contender. */
    static final long TAG = MARK | 0xFFL << ID_BITS;
    /** The fields that count where ranks order contenders too. */
    static final long RANK_AND_TAG = TAG | 3L << RANK_SHIFT;

    private AllocationRequest() {}

    public static long of(int input, int output, int rank, int turn) {
        return between(input, output, MARK | rank * (1L << RANK_SHIFT | 1L << (ID_BITS + 6)) | (long) turn << ID_BITS);
    }

    /** The further fields have no bits but those of {@link #RANK_AND_TAG}. */
    static long between(int input, int output, long further) {
        return further | (long) output << OUTPUT_SHIFT | input;
    }

    /** The same for the output so many further on. */
    static long shifted(long request, int outputs) {
        return request + ((long) outputs << OUTPUT_SHIFT);
    }

    public static int input(long request) {
        return (int) request & ID_MASK;
    }

    public static int output(long request) {
        return (int) (request >>> OUTPUT_SHIFT) & ID_MASK;
    }

    public static int turn(long request) {
        return (int) request >>> ID_BITS;
    }
}
