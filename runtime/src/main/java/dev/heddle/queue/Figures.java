package dev.heddle.queue;

/** What a method finds for a queue; see {@link QueueStudy} for the meaning of each. */
record Figures(double meanLength, double blocking, double borrows, double lanesBorrowed) {
    static final Figures ZERO = new Figures(0, 0, 0, 0);

    Figures plus(double weight, Figures other) {
        return new Figures(
                meanLength + weight * other.meanLength,
                blocking + weight * other.blocking,
                borrows + weight * other.borrows,
                lanesBorrowed + weight * other.lanesBorrowed);
    }
}
