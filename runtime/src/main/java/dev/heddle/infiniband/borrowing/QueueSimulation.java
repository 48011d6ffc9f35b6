package dev.heddle.infiniband.borrowing;

import dev.heddle.value.RandomStreams;
import dev.heddle.workload.traffic.GeneralisedExponential;

/** Simulates a queue packet by packet. A service in progress is memoryless, so it is drawn anew when its rate changes. */
final class QueueSimulation {
    private final BorrowingQueueModel queue;
    private final GeneralisedExponential.Sampler gaps;
    private final GeneralisedExponential.Sampler services;

    private double now;
    private double nextArrival;
    private double nextDeparture = Double.POSITIVE_INFINITY;
    private double nextPeriod;
    private int length;
    private int stage;
    private int threshold;
    private int batch;
    private int largestBatch;

    private double lengthArea;
    private double stageArea;
    private long arrived;
    private long blocked;
    private long borrows;

    QueueSimulation(BorrowingQueueModel queue, long seed) {
        this.queue = queue;
        gaps = queue.arrivals().sampler(RandomStreams.of(seed, 0));
        services = queue.service().sampler(RandomStreams.of(seed, 1));
        threshold = queue.threshold().initial();
        nextPeriod = queue.threshold().isDynamic() ? queue.threshold().period() : Double.POSITIVE_INFINITY;
        nextArrival = gaps.drawPositive(queue.arrivalRate());
    }

    /** The figures of the next stretch of time. Blocking is NaN if nothing arrived. */
    QueueFigures advance(double duration) {
        lengthArea = 0;
        stageArea = 0;
        arrived = 0;
        blocked = 0;
        borrows = 0;
        double end = now + duration;
        while (now < end) {
            step(end);
        }
        return new QueueFigures(
                lengthArea / duration,
                (double) blocked / (double) arrived,
                (double) borrows / duration,
                stageArea / duration);
    }

    /** The packets that arrived in the last stretch. */
    long arrived() {
        return arrived;
    }

    private void step(double end) {
        double next = Math.min(Math.min(nextArrival, nextDeparture), Math.min(nextPeriod, end));
        lengthArea += length * (next - now);
        stageArea += stage * (next - now);
        now = next;
        boolean served = length > 0;
        if (now == nextDeparture) {
            served = false;
            do {
                length--;
            } while (length > 0 && services.drawsZero());
        } else if (now == nextArrival) {
            arrive();
        } else if (now == nextPeriod) {
            threshold = BorrowingThreshold.after(largestBatch, queue.buffer());
            largestBatch = 0;
            nextPeriod += queue.threshold().period();
        }
        int reached = queue.stage(length, queue.threshold().inForce(threshold, length, stage > 0));
        borrows += Math.max(0, reached - stage);
        if (!served || reached != stage) {
            nextDeparture = length == 0
                    ? Double.POSITIVE_INFINITY
                    : now + services.drawPositive(queue.serviceRates().get(reached));
        }
        stage = reached;
    }

    private void arrive() {
        arrived++;
        largestBatch = Math.max(largestBatch, ++batch);
        if (length == queue.capacity()) {
            blocked++;
        } else if (length > 0 || !services.drawsZero()) {
            length++;
        }
        if (!gaps.drawsZero()) {
            batch = 0;
            nextArrival = now + gaps.drawPositive(queue.arrivalRate());
        }
    }
}
