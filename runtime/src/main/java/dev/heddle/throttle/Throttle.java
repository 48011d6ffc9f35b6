package dev.heddle.throttle;

/** The rule by which one host holds new packets back. It knows only what its {@link HostSignals} shows. Times are in ticks. */
public interface Throttle {
    /** A throttle as a model names it. Each host gets its own. */
    @FunctionalInterface
    interface Factory {
        Throttle create();

        /** Whether destinations must pass on to their sources what the links have told a packet. */
        default boolean needsAcknowledgements() {
            return false;
        }
    }

    /** A packet is ready. Returns how long to hold it before asking again; 0 lets it go. */
    default long hold(HostSignals host) {
        return 0;
    }

    /** A packet has entered the fabric, which blocked it for so long. Returns how long the host starts no other. */
    long pause(long blocked, HostSignals host);

    /** An acknowledgement has come, with the longest drain time that its packet heard of on its way. */
    default void acknowledge(long slowestDrain, HostSignals host) {}

    /** What the host's packets tell the links at which they wait: its {@linkplain DrainTimes drain time}, or 0. */
    default long drainTime() {
        return 0;
    }
}
