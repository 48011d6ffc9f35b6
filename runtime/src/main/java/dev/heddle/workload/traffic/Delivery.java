package dev.heddle.workload.traffic;

/** What hosts know of a packet. An engine may fill the same one again for the next. */
public final class Delivery {
    /** In place of a flow. */
    public static final int ACKNOWLEDGEMENT = -1;

    /** In place of a message. */
    public static final int NO_MESSAGE = -1;

    /** The index of its traffic in the experiment; the jobs follow the traffics. */
    public int flow;

    /** The number of the message that it was cut from or, below {@link #NO_MESSAGE}, its ticket in a closed loop. */
    public int message;

    public int source;
    public int destination;
    public int lane;

    /** In flits, or bytes on the wire. */
    public int size;

    public long created;
    public long injected;

    /** When its end reaches the destination. */
    public long arrived;

    /** The switches visited. */
    public int hops;

    /** The longest drain time that a link on its way has told it of; 0 unless the throttle needs acknowledgements. */
    public long slowestDrain;

    /** Whether a congested switch has set its FECN bit. */
    public boolean marked;

    public Delivery copy() {
        Delivery copy = new Delivery();
        copy.flow = flow;
        copy.message = message;
        copy.source = source;
        copy.destination = destination;
        copy.lane = lane;
        copy.size = size;
        copy.created = created;
        copy.injected = injected;
        copy.arrived = arrived;
        copy.hops = hops;
        copy.slowestDrain = slowestDrain;
        copy.marked = marked;
        return copy;
    }
}
