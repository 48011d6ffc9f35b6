package dev.heddle.workload.traffic;

/** The packets that one host creates for one traffic, in order of time. A cursor: it stands on one packet. */
public abstract class PacketStream {
    /** {@link ArrivalProcess#NEVER} after the last packet. */
    public long time;

    public int destination;
    public int size;

    /** See {@link Delivery#message}. */
    public int ticket = Delivery.NO_MESSAGE;

    /** Moves to the next packet; the first call moves to the first. */
    public abstract void advance();

    /** The mean ticks between packets; infinite for a stream that cannot outlast a run. */
    public abstract double meanGap();
}
