package dev.heddle.workload.traffic;

/** Which hosts take part in a run, and which can send to which. */
@FunctionalInterface
public interface HostReachability {
    /** Whether a packet should enter the fabric now, as far as its source knows. */
    boolean joins(int host, int destination);

    /** Whether a host sends and is sent to at all times from one to another, both included. */
    default boolean isAlive(int host, long from, long to) {
        return true;
    }
}
