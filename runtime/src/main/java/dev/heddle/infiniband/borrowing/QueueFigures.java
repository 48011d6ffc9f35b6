package dev.heddle.infiniband.borrowing;

/** What a method finds for a queue. Blocking is a share of the packets, and borrows are per unit of time. */
public record QueueFigures(double meanLength, double blocking, double borrows, double lanesBorrowed) {
    static final QueueFigures ZERO = new QueueFigures(0, 0, 0, 0);

    QueueFigures plus(double weight, QueueFigures other) {
        return new QueueFigures(
                meanLength + weight * other.meanLength,
                blocking + weight * other.blocking,
                borrows + weight * other.borrows,
                lanesBorrowed + weight * other.lanesBorrowed);
    }
}
