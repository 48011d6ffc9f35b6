package dev.heddle.engine.packet.event;

/**
 * Time in windows of equal length, from 0. An <em>entry</em> is one long: the offset of an event in its window, above what the
 * event says. Entries of one window therefore sort by time.
 */
public final class WindowGrid {
    /** The bits that an event has for itself. */
    public static final int EVENT_BITS = 44;

    /** In picoseconds: the longest whose offsets fit into a positive entry. */
    public static final int LONGEST = 1 << (Long.SIZE - 1 - EVENT_BITS);

    private static final int FRACTION_BITS = 48;

    private final int length;
    private final long reciprocal;

    public WindowGrid(int length) {
        this.length = length;
        reciprocal = ((1L << FRACTION_BITS) + length - 1) / length;
    }

    public int length() {
        return length;
    }

    public long endOfWindow(long time) {
        return (time / length + 1) * length;
    }

    /** Divides by the length, without a division. It is exact for spans below 2 to the 29th. */
    int windowsIn(long span) {
        return (int) ((span * reciprocal) >>> FRACTION_BITS);
    }

    static long entry(long offset, long event) {
        return offset << EVENT_BITS | event;
    }

    public static int offset(long entry) {
        return (int) (entry >>> EVENT_BITS);
    }

    public static long event(long entry) {
        return entry & ((1L << EVENT_BITS) - 1);
    }
}
