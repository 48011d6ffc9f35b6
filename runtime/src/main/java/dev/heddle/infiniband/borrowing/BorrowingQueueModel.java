package dev.heddle.infiniband.borrowing;

import dev.heddle.workload.traffic.GeneralisedExponential;
import java.util.List;

/**
 * The queue of Liu and others (2017). Its length n counts the packet in service. Its <em>stage</em>, the number of
 * thresholds that n has reached, sets the service rate. The part of a batch that does not fit is blocked.
 *
 * @param serviceRates by stage
 * @param buffer the packets that one lane holds
 */
public record BorrowingQueueModel(
        double arrivalRate,
        GeneralisedExponential arrivals,
        List<Double> serviceRates,
        GeneralisedExponential service,
        int buffer,
        BorrowingThreshold threshold) {
    /** The most packets in the queue. */
    int capacity() {
        return threshold.borrows() ? buffer * serviceRates.size() : buffer;
    }

    /** With the first threshold at the given length. */
    int stage(int length, int firstThreshold) {
        return threshold.borrows()
                ? Math.min(serviceRates.size() - 1, BorrowingThreshold.reached(length, firstThreshold, buffer))
                : 0;
    }

    double serviceRate(int length, int firstThreshold) {
        return serviceRates.get(stage(length, firstThreshold));
    }
}
