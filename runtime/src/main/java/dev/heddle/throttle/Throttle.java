package dev.heddle.throttle;

/** The rule by which one host holds new packets back. It knows only what its {@link HostSignals} shows. Times are in ticks. */
public interface Throttle {
    /** A throttle as a model names it. Each host gets its own. */
    @FunctionalInterface
    interface Factory {
        Throttle create();

/** Whether destinations must tell their sources of long queueing. */
default boolean needsAcknowledgements() { return false; }
    }

    /** A packet is ready. Returns how long to hold it before asking again; 0 lets it go. */
    default long hold(HostSignals node) {
        return 0;
    }

    /** A packet has entered the fabric, which blocked it for so long. Returns how long the host starts no other. */
    long pause(long blocked, HostSignals node);

/** An acknowledgement has come, and reports so much queueing on the way of one packet. */
default void acknowledge(long queueing, HostSignals host) {}
}
