package dev.heddle.workload.job;

import dev.heddle.value.MeasurementWindow;
import java.util.function.LongConsumer;

/**
 * The paths between the ranks of one host. Each rank sends one message at a time and receives one at a time, in the
 * order in which they were sent. A message is through when both ends have spent their time on it.
 */
final class LocalPaths {
    private final Cluster cluster;
    private final double[] sendingUntil;
    private final double[] receivingUntil;

    LocalPaths(Ranks ranks) {
        cluster = ranks.cluster();
        sendingUntil = new double[ranks.count()];
        receivingUntil = new double[ranks.count()];
    }

    /** What a rank sends to itself takes no time. */
    void send(Transfer transfer, long now, JobEvents events, LongConsumer onLeft, LongConsumer onArrival) {
        long left = now;
        long arrival = now;
        if (transfer.from() != transfer.to()) {
            double time = cluster.localTime(transfer.size());
            left = occupy(sendingUntil, transfer.from(), now, time);
            arrival = Math.max(left, occupy(receivingUntil, transfer.to(), now, time))
                    + cluster.hosts().localLatency();
        }
        events.add(left, onLeft);
        events.add(arrival, onArrival);
    }

    private static long occupy(double[] busyUntil, int rank, long now, double time) {
        busyUntil[rank] = Math.min(Math.max(busyUntil[rank], (double) now) + time, (double) MeasurementWindow.OPEN);
        return Math.max(now, (long) Math.ceil(busyUntil[rank]));
    }
}
