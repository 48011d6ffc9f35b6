package dev.heddle.workload.trace;

import static java.util.Objects.requireNonNull;

import java.util.stream.IntStream;

/** One run of a trace whose packets wait for others. It announces each packet as soon as its time is known. */
public final class TraceProgress {
    private final TraceReader.Packets packets;
    private final TraceDependencies dependencies;
    private final Listener listener;
    private final int[] awaited;

    /** Hears of packets, not in the order of their times. */
    @FunctionalInterface
    public interface Listener {
        void create(int row, long time, int source, int destination, int size);
    }

    public TraceProgress(TraceWorkload trace, Listener listener) {
        this.listener = listener;
        packets = trace.packets;
        dependencies = requireNonNull(packets.dependencies);
        awaited = IntStream.range(0, packets.count).map(dependencies::awaitedBy).toArray();
        IntStream.range(0, packets.count).filter(row -> awaited[row] == 0).forEach(row -> create(row, 0));
    }

    /** Call it in the order of time. */
    public void ended(int row, long time) {
        dependencies.waitingFor(row).forEach(waiting -> {
            if (--awaited[waiting] == 0) {
                create(waiting, time);
            }
        });
    }

    private void create(int row, long free) {
        listener.create(
                row,
                Math.max(packets.times[row], free + dependencies.delay(row)),
                packets.sources[row],
                packets.destinations[row],
                packets.sizes[row]);
    }
}
