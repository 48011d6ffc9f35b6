package dev.heddle.engine.parallel;

import dev.heddle.engine.host.HostRegion;

/** Some switches with their endpoints. One thread runs it at a time, and it reaches other regions only by mail. */
public interface Region {
    HostRegion hosts();

    /** Takes in what was posted for it in the round before the given one. */
    void collectMail(int round);

    /**
     * Simulates one round, from its start to before its end.
     *
     * @return a time from the end to the limit, before which nothing follows from what it holds or has posted
     */
    long run(Round round, int thread, long limit);
}
