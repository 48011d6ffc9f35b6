package dev.heddle.workload.traffic;

/** What is recorded of a packet that has arrived. An engine may fill the same one again for the next. */
public class Delivery {
    public int source;
    public int destination;
    /** In flits, or bytes on the wire. */
    public int size;

    public long created;
    public long injected;
    /** The switches visited. */
    public int hops;

    /** The longest drain time that a link on its way has told it of; 0 unless the throttle needs acknowledgements. */
    public long slowestDrain;
}
