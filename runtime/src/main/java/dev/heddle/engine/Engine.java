package dev.heddle.engine;

import dev.heddle.metric.MetricValues;
import dev.heddle.routing.Channel;
import java.util.List;

/** Simulates one run on a fabric. It takes packets from its sources and reports their fate to the sources' counters. */
public interface Engine {
    /** Simulates every tick before the given one. */
    void advanceTo(long time);

    /** Channels that will wait on each other for ever, each for the next; empty if there are none. */
    List<Channel> findDeadlock();

    /** Reports each packet that is still in the fabric to its counters. */
    void countLeftOver();

    /** How long the link out of a port has been sending so far. A degraded link takes longer over the same data. */
    double busyTicks(int port);

    /** Since time 0; none on an InfiniBand fabric. */
    default double flitsSent(int port) {
        return 0;
    }

    /** Adds the engine's own figures for a window that lasted so many ticks. */
    default void report(double windowLength, MetricValues values) {}
}
