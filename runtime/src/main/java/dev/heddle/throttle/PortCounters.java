package dev.heddle.throttle;

/** The counters of an engine's switch ports. */
public interface PortCounters {
    boolean isUp(int port);

    /** Since time 0, in flits or blocks. */
    long forwarded(int port);

    /** From 0 to 1: how much of what lies behind a port is in use. */
    double occupancy(int port, int lane);
}
