package dev.heddle.throttle;

import dev.heddle.workload.traffic.Delivery;

/**
 * The news of one host's delivered packets, on its way back in the order of their delivery. It takes no link time, and
 * per hop as long as the host's quickest packet took. Whatever a packet took beyond that was queueing.
 */
public final class Acknowledgements {
    private static final int FIELDS = 4;

    /** Rows of arrival, sending time, queueing and hops, from {@code front} to {@code end}. */
    private long[] rows = new long[4 * FIELDS];

    private int front;
    private int end;
    private double quickestHop = Double.MAX_VALUE;

    /** The packet's end arrived at the given time, and its length took so long on the host's link. */
    public void add(Delivery delivery, long arrived, double packetTime) {
        double head = Math.max(0, (double) (arrived - delivery.injected) - packetTime);
        quickestHop = Math.min(quickestHop, head / delivery.hops);
        long way = Math.round(quickestHop * delivery.hops);
        if (end == rows.length) {
            long[] from = rows;
            rows = 2 * front < end ? new long[2 * end] : rows;
            System.arraycopy(from, front, rows, 0, end - front);
            end -= front;
            front = 0;
        }
        rows[end++] = arrived + way;
        rows[end++] = delivery.injected;
        rows[end++] = Math.round(head) - way;
        rows[end++] = delivery.hops;
    }

    /** Hands over those that have come back by the node's time. */
    public void deliver(Throttle throttle, HostSignals node) {
        for (; front < end && rows[front] <= node.now(); front += FIELDS) {
            throttle.acknowledge(rows[front + 1], rows[front + 2], (int) rows[front + 3], node);
        }
    }
}
