package dev.heddle.engine;

/**
 * A random stream whose whole state is one int, so that each packet carries its own and no choice depends on the order
 * in which switches are served. A Weyl sequence through MurmurHash3's finaliser.
 */
public final class PacketRandom {
    /** Add it to the state before each draw. */
    public static final int INCREMENT = 0x9E3779B9;

    private PacketRandom() {}

    /** The first state of all packets from one source to one destination of an InfiniBand fabric, which so keep to one path. */
    public static int ofConnection(int sourceSeed, int destination) {
        return below(Integer.MAX_VALUE, sourceSeed + destination);
    }

    public static int below(int bound, int state) {
        int mixed = (state ^ (state >>> 16)) * 0x85EBCA6B;
        mixed = (mixed ^ (mixed >>> 13)) * 0xC2B2AE35;
        return (int) ((Integer.toUnsignedLong(mixed ^ (mixed >>> 16)) * bound) >>> Integer.SIZE);
    }
}
