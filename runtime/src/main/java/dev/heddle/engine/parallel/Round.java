package dev.heddle.engine.parallel;

/** The span of time that all regions are working on. It changes only while their threads wait. */
public final class Round {
    int number;
    long start;
    long end;

    /** One more than that of the round before. */
    public int number() {
        return number;
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }
}
