package dev.heddle.engine.parallel;

/** Events that reach across regions. They happen between rounds, on one thread, before all else of their time. */
public interface GlobalEvents {
    /** {@link Long#MAX_VALUE} if there is none. */
    long nextTime();

    void runUntil(long now);
}
