package dev.heddle.traffic;

/** The packets that one host creates for one traffic, in order of time. A cursor: it stands on one packet. */
abstract class PacketStream {
    /** {@link Arrivals#NEVER} after the last packet. */
    long time;

    int destination;
    int size;

    /** Moves to the next packet; the first call moves to the first. */
    abstract void advance();

    /** The mean ticks between packets; infinite for a stream that cannot outlast a run. */
    abstract double meanGap();
}
