package dev.heddle.infiniband.borrowing;

import java.util.stream.DoubleStream;

/**
 * The stationary distribution of a queue with a fixed threshold, in time linear in its capacity.
 *
 * <p>Batches of arrivals and of departures are geometric, so the flow up across the cut between n and n + 1 follows from
 * the flow across the cut below. Exactly, the flow down equals it, which gives P(n + 1). The maximum-entropy form takes
 * P(n + 1) from a product instead, and only P(K) from that balance.
 */
final class StationaryDistribution {
    private static final double RESCALE_ABOVE = 1e100;

    private final BorrowingQueueModel queue;
    private final int threshold;
    private final double tauA;
    private final double tauS;

    /** Unnormalised: the probability of each length, and the flow up from it. */
    private final double[] weight;

    private final double[] flowUp;

    private StationaryDistribution(BorrowingQueueModel queue, int threshold, boolean exact) {
        this.queue = queue;
        this.threshold = threshold;
        tauA = queue.arrivals().tau();
        tauS = queue.service().tau();
        int capacity = queue.capacity();
        weight = new double[capacity + 1];
        flowUp = new double[capacity + 1];
        double batches = tauA * queue.arrivalRate();
        double passesOn = 1 - (1 - tauS) * (1 - tauA);
        weight[0] = 1;
        // A batch that finds the queue empty may be served whole in no time.
        flowUp[0] = batches * tauS / passesOn;
        for (int n = 1; n <= capacity; n++) {
            double completions = tauS * queue.serviceRate(n, threshold);
            if (n == capacity) {
                weight[n] = flowUp[n - 1] / completions;
            } else {
                weight[n] = exact
                        ? flowUp[n - 1] * passesOn / (completions + (1 - tauS) * batches)
                        : weight[n - 1] * productFactor(n);
            }
            flowUp[n] = (1 - tauA) * flowUp[n - 1] + batches * weight[n];
            rescale(n);
        }
    }

    /** For a dynamic threshold, the mean over its distribution, as if the queue settled within each period. */
    static QueueFigures solve(BorrowingQueueModel queue, boolean exact) {
        if (!queue.threshold().isDynamic()) {
            return new StationaryDistribution(queue, queue.threshold().initial(), exact).figures();
        }
        double tau = queue.arrivals().tau();
        double batchesPerPeriod = tau * queue.arrivalRate() * queue.threshold().period();
        QueueFigures mean = QueueFigures.ZERO;
        double below = 0;
        for (int burst = 0; burst < queue.buffer(); burst++) {
            // The chance that no batch of a period is larger. All bursts from the last on give a threshold of 1.
            double upTo = burst == queue.buffer() - 1
                    ? 1
                    : StrictMath.exp(-batchesPerPeriod * StrictMath.pow(1 - tau, burst));
            mean = mean.plus(
                    upTo - below,
                    new StationaryDistribution(queue, BorrowingThreshold.after(burst, queue.buffer()), exact)
                            .figures());
            below = upTo;
        }
        return mean;
    }

    /** The coefficient x of the stage of n, times g of the first stage for n = 1 (Kouvatsos, 1994). */
    private double productFactor(int n) {
        double ca = queue.arrivals().scv();
        double cs = queue.service().scv();
        double rho = queue.arrivalRate() / queue.serviceRate(n, threshold);
        double x = (rho * (cs + 1) + (ca - 1)) / (rho * (cs - 1) + ca + 1);
        double firstRho = queue.arrivalRate() / queue.serviceRates().get(0);
        return n > 1 ? x : x * 2 * firstRho / (firstRho * (cs + 1) + (ca - 1));
    }

    private void rescale(int last) {
        double largest = weight[last];
        for (int n = 0; largest > RESCALE_ABOVE && n <= last; n++) {
            weight[n] /= largest;
            flowUp[n] /= largest;
        }
    }

    private QueueFigures figures() {
        int capacity = queue.capacity();
        double total = DoubleStream.of(weight).sum();
        double length = 0;
        double borrows = 0;
        double borrowed = 0;
        for (int n = 1; n <= capacity; n++) {
            length += n * weight[n];
            borrows += (queue.stage(n, threshold) - queue.stage(n - 1, threshold)) * flowUp[n - 1];
            borrowed += queue.stage(n, threshold) * weight[n];
        }
        // Batches that would pass the capacity leave a geometric rest, as large as a whole batch.
        double blocking = flowUp[capacity] / (tauA * queue.arrivalRate());
        return new QueueFigures(length / total, blocking / total, borrows / total, borrowed / total);
    }
}
