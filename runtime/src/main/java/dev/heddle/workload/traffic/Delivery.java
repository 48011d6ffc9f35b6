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

/** What its way would take in an empty fabric, but for its own length. Only a run with acknowledgements counts it. */
public long fixedDelay;

/** The most queueing that any link on its way has reported; likewise. */
public long linkQueueing;
}
