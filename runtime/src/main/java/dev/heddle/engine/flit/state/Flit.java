package dev.heddle.engine.flit.state;

/**
 * A flit in one long: its packet in the upper half, and its marks and a channel in the lower. On a link, that is the
 * input channel ahead. A credit has the same form, but only its channel is read. Across a border, only a head names its
 * packet, until the flits behind it leave their buffer.
 */
public final class Flit {
    public static final int HEAD = 1 << 30;
    static final int TAIL = 1 << 29;

    private Flit() {}

    public static long of(int packet, int markedChannel) {
        return (long) packet << Integer.SIZE | markedChannel;
    }

    public static int packet(long flit) {
        return (int) (flit >> Integer.SIZE);
    }

    public static int channel(long flit) {
        return (int) flit & (TAIL - 1);
    }

    /** 1 or 0, to count with. */
    public static int head(long flit) {
        return (int) flit >>> 30;
    }

    /** 1 or 0, to count with. */
    public static int tail(long flit) {
        return (int) flit >>> 29 & 1;
    }

    /** {@link #TAIL} if no flits follow, and otherwise 0. */
    public static int tailMark(int following) {
        return (following - 1) & TAIL;
    }
}
