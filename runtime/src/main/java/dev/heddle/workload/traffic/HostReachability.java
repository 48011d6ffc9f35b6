package dev.heddle.workload.traffic;

/** Which endpoints take part in a run, and which can send to which. */
@FunctionalInterface
public interface HostReachability {
    /** Whether a packet should enter the fabric now, as far as its source knows. */
    boolean joins(int endpoint, int destination);

    /** Whether an endpoint sends and is sent to at all times from one to another, both included. */
    default boolean isAlive(int endpoint, long from, long to) {
        return true;
    }
}
