package dev.heddle.throttle;

/** The rule by which one host holds new packets back. It knows only what its {@link HostSignals} shows. Times are in ticks. */
public interface Throttle {
    /** A throttle as a model names it. Each host gets its own. */
    @FunctionalInterface
    interface Factory {
        Throttle create();
    }

    /** A packet is ready. Returns how long to hold it before asking again; 0 lets it go. */
    default long hold(HostSignals node) {
        return 0;
    }

    /** A packet has entered the fabric, which blocked it for so long. Returns how long the host starts no other. */
    long pause(long blocked, HostSignals node);

    /** Word has come back that a packet arrived, after visiting so many switches and queueing for so long in them. */
    default void acknowledge(long sent, long queueing, int hops, HostSignals node) {}
}
