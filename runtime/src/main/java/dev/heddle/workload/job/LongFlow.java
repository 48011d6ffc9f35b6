package dev.heddle.workload.job;

import java.util.List;
import java.util.OptionalLong;

/**
 * All the steps of a ring or a chain as one flow. In each step every hop passes on a piece of the same size, and no hop
 * can get far ahead of the one before it, so all go at the pace of the slowest.
 *
 * @param hops those that cross the fabric; at least one
 * @param ranks how many the ring or the chain passes through
 * @param isRing in a ring each piece waits for the one before it to arrive; the head of a chain waits for nothing
 * @param leastPeriod the ticks that a step takes on the busiest path within a host, or for a rank's gaps
 * @param timeInHosts the ticks that one piece would spend inside hosts on its way through all the ranks
 * @param rendezvous the ticks that the rendezvous before each hop spends inside hosts; empty if there is none
 */
public record LongFlow(
        List<Transfer> hops,
        long steps,
        int ranks,
        boolean isRing,
        double leastPeriod,
        double timeInHosts,
        OptionalLong rendezvous) {
    /** An engine that carries long flows as well as messages. */
    public interface Transport extends MessageTransport {
        void send(int job, LongFlow flow, long time, Listener listener);
    }

    /** Hears once how a flow has ended. That may be at a time in the future. */
    @FunctionalInterface
    public interface Listener {
        /** The hop is the one on which a piece was lost, if any steps are left. */
        void ended(long stepsLeft, Transfer hop, long time);
    }

    public long pieceSize() {
        return hops.get(0).size();
    }

    LongFlow withSteps(long fewer) {
        return new LongFlow(hops, fewer, ranks, isRing, leastPeriod, timeInHosts, rendezvous);
    }
}
