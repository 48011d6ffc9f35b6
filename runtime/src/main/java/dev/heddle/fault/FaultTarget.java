package dev.heddle.fault;

/** An engine, as faults act on it. Ports are numbered as in the schedule's network. */
public interface FaultTarget {
    /** The condition is about to change. */
    default void prepare(long now) {}

    /** Follows the new condition at the step's ports and links, and drops the packets that the fault has cut. */
    void apply(FaultSchedule.Step step, NetworkCondition condition, long now);

    /** Sends a control packet out of a port, ahead of all data that waits. Returns when the far switch has read it. */
    long sendNotice(int port, long now);

    /** A switch's tables or ports have changed, so the packets that wait there need routing again. */
    void reroute(int switchId, long now);

    /** How many of the smallest packets the input buffers of one port hold. */
    int packetsPerPort();
}
