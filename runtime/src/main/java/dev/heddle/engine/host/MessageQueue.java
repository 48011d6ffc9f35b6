package dev.heddle.engine.host;

import dev.heddle.workload.traffic.ArrivalProcess;
import java.util.ArrayDeque;
import java.util.Queue;

/** The messages that one job sends from one endpoint. They take turns, and each turn cuts off one packet. */
final class MessageQueue extends PacketSource {
    private final int largestPayload;
    private final int overhead;

    /** Those that have started, in the order of their turns, and those that will, in the order of time. */
    private final Queue<MessageTransfer> started = new ArrayDeque<>(1);

    private final Queue<MessageTransfer> posted = new ArrayDeque<>(1);

    MessageQueue(int endpoint, int flow, long seed, int largestPayload, int overhead, HostRegion region) {
        super(endpoint, flow, seed, region);
        this.largestPayload = largestPayload;
        this.overhead = overhead;
    }

    void post(MessageTransfer transfer) {
        posted.add(transfer);
    }

    @Override
    public boolean poll(long now) {
        while (!posted.isEmpty() && posted.element().start <= now) {
            started.add(posted.remove());
        }
        return !started.isEmpty();
    }

    @Override
    public long readyAt() {
        MessageTransfer next = (started.isEmpty() ? posted : started).peek();
        return next == null ? ArrivalProcess.NEVER : next.start;
    }

    @Override
    public int destination() {
        return started.element().message.destination();
    }

    @Override
    public int size() {
        return Math.max(1, (int) Math.min(largestPayload, started.element().uncut) + overhead);
    }

    @Override
    public int message() {
        return started.element().number;
    }

    /** A packet's latency counts from when it is cut, not from the start of its message. */
    @Override
    public long take(long now) {
        counters().queued(now, size(), endpoint, destination());
        MessageTransfer transfer = started.remove();
        transfer.uncut -= largestPayload;
        if (transfer.uncut > 0) {
            started.add(transfer);
        }
        return now;
    }

    @Override
    void dropAll(long now) {
        poll(now);
        started.forEach(transfer -> region.reportLoss(transfer, now));
        started.clear();
    }
}
