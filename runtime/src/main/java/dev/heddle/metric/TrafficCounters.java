package dev.heddle.metric;

import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.traffic.Delivery;
import dev.heddle.workload.traffic.DropCause;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Counts what happens to the packets of one traffic. Reports need not come in the order of their times. */
public final class TrafficCounters {
    static final int SLICES = 16;
    private static final double LEAST_GROWTH_SHARE = 0.01;
    private static final double LEAST_GROWTH_PACKETS = 50;
    private static final double SIGNIFICANT_T = 3;
    private static final double RISING_LATENCY = 1.2;

    final long[] arrivedByInterval;

    private final MeasurementWindow window;
    private final IntervalCounters timeline;
    private final FairnessMetrics fairness;
    // Of the packets that were created and delivered in the window, only created in it, and only delivered in it.
    private final LatencySamples within;
    private final LatencySamples late;
    private final LatencySamples early;
    private final long[] growthBySlice = new long[SLICES];
    private final Counts counts = new Counts();
    /** Of the packets created in each slice of the window. */
    private final long[] latencyBySlice = new long[SLICES];

    private final long[] deliveredBySlice = new long[SLICES];
    private long outstanding;

    private long lastDelivery;

    /** Of all that were delivered. */
    private long summedLatency;

    /** Only for a traffic of replies, and only on the first thread. */
    private @Nullable LatencySamples roundTrips;

    /** The figures that add up across traffics. Sizes are in the engine's unit. */
    static final class Counts {
        long created;
        long delivered;
        final long[] dropped = new long[DropCause.values().length];
        long inFlight;
        long windowCreated;
        long windowBlocked;
        long windowOfferedSize;
        long windowAcceptedSize;
        long windowOrderKnown;
        long windowOvertaken;

        void addAll(Counts other) {
            created += other.created;
            delivered += other.delivered;
            CounterArrays.add(dropped, other.dropped);
            inFlight += other.inFlight;
            windowCreated += other.windowCreated;
            windowBlocked += other.windowBlocked;
            windowOfferedSize += other.windowOfferedSize;
            windowAcceptedSize += other.windowAcceptedSize;
            windowOrderKnown += other.windowOrderKnown;
            windowOvertaken += other.windowOvertaken;
        }
    }

    public TrafficCounters(MeasurementWindow window, IntervalCounters timeline, int hosts) {
        this.window = window;
        this.timeline = timeline;
        fairness = new FairnessMetrics(hosts);
        arrivedByInterval = new long[timeline.intervals()];
        long longestExpected = window.isOpen() ? 0 : window.end();
        within = new LatencySamples(longestExpected);
        late = new LatencySamples(longestExpected);
        early = new LatencySamples(longestExpected);
    }

    /** For the same traffics, with a timeline of their own. */
    public static List<TrafficCounters> emptyLike(List<TrafficCounters> trafficCounters) {
        IntervalCounters timeline = trafficCounters.get(0).timeline.emptyLike();
        return trafficCounters.stream()
                .map(counters -> new TrafficCounters(counters.window, timeline, counters.fairness.hosts()))
                .toList();
    }

    /** Adds what {@link #emptyLike} gave. All sums are of whole numbers, so their order does not matter. */
    public static void addUp(List<TrafficCounters> totals, List<TrafficCounters> parts) {
        totals.get(0).timeline.addAll(parts.get(0).timeline);
        IntStream.range(0, totals.size()).forEach(traffic -> totals.get(traffic).addAll(parts.get(traffic)));
    }

    private void addAll(TrafficCounters other) {
        CounterArrays.add(arrivedByInterval, other.arrivedByInterval);
        fairness.addAll(other.fairness);
        within.addAll(other.within);
        late.addAll(other.late);
        early.addAll(other.early);
        CounterArrays.add(growthBySlice, other.growthBySlice);
        counts.addAll(other.counts);
        CounterArrays.add(latencyBySlice, other.latencyBySlice);
        CounterArrays.add(deliveredBySlice, other.deliveredBySlice);
        outstanding += other.outstanding;
        lastDelivery = Math.max(lastDelivery, other.lastDelivery);
    }

    /** A packet that will be sent. */
    public void queued(long time, int size, int source, int destination) {
        countCreation(time, size);
        timeline.offer(time, size);
        if (window.contains(time)) {
            outstanding++;
            fairness.add(source, destination, 0);
        }
        changeBacklog(time, 1);
    }

    /** A packet that found its source's queue full. */
    public void blocked(long time, int size) {
        countCreation(time, size);
        timeline.offer(time, size);
        counts.dropped[DropCause.BLOCKED.index()]++;
        if (window.contains(time)) {
            counts.windowBlocked++;
        }
    }

    /** A packet that is not queued, since it has no way to its destination. */
    public void unreachable(long time, int size) {
        countCreation(time, size);
        timeline.offer(time, size);
        counts.dropped[DropCause.UNREACHABLE.index()]++;
    }

    /** A packet that was queued, and will not arrive. */
    public void lost(long now, long created, DropCause cause) {
        counts.dropped[cause.index()]++;
        changeBacklog(now, -1);
        if (window.contains(created)) {
            outstanding--;
        }
    }

    private void countCreation(long time, int size) {
        counts.created++;
        if (window.contains(time)) {
            counts.windowCreated++;
            counts.windowOfferedSize += size;
        }
    }

    /** Some of a packet has reached its destination. */
    public void received(long now, int size) {
        if (window.contains(now)) {
            counts.windowAcceptedSize += size;
        }
    }

    /** All of a packet has reached its destination. */
    public void delivered(Delivery delivery) {
        long now = delivery.arrived;
        long created = delivery.created;
        timeline.deliver(now, delivery, arrivedByInterval);
        if (window.contains(now)) {
            fairness.add(delivery.source, delivery.destination, delivery.size);
        }
        counts.delivered++;
        summedLatency += now - created;
        lastDelivery = Math.max(lastDelivery, now);
        changeBacklog(now, -1);
        if (window.contains(created)) {
            outstanding--;
            int slice = window.slice(created, SLICES);
            latencyBySlice[slice] += now - created;
            deliveredBySlice[slice]++;
            (window.contains(now) ? within : late).add(now - created, now - delivery.injected, delivery.hops);
        } else if (window.contains(now)) {
            early.add(now - created, now - delivery.injected, delivery.hops);
        }
    }

    /** One of its packets arrives as the reply to a request. */
    public void answered(long requestCreated, long now) {
        if (window.contains(now)) {
            roundTrips = roundTrips();
            roundTrips.add(now - requestCreated, 0, 0);
        }
    }

    LatencySamples roundTrips() {
        return roundTrips == null ? new LatencySamples(0) : roundTrips;
    }

    /** On this thread, since time 0. */
    public BatchMeans.Totals deliveries() {
        return new BatchMeans.Totals(counts.delivered, summedLatency);
    }

    /** Of a packet that arrives at the given time, it is known whether a later one has overtaken it. */
    public void ordered(long time, boolean overtaken) {
        if (window.contains(time)) {
            counts.windowOrderKnown++;
            counts.windowOvertaken += overtaken ? 1 : 0;
        }
    }

    /** Packets found at a source or in the fabric when the run has ended. */
    public void leftOver(long packets) {
        counts.inFlight += packets;
    }

    private void changeBacklog(long time, int packets) {
        if (window.contains(time)) {
            growthBySlice[window.slice(time, SLICES)] += packets;
        }
    }

    /** The packets reported as created in the window, less those of them reported as arrived or lost. */
    public long outstanding() {
        return outstanding;
    }

    public long lastDelivery() {
        return lastDelivery;
    }

    /**
     * Whether undelivered packets piled up through the window: by over 1% of those created, and steadily enough for a
     * t-test over its slices, which a burst or two does not pass. An empty fabric fills like that too, for as long as a
     * packet takes; if that is much of the run, latency must also have risen. Before the window's packets arrive it says nothing.
     */
    public boolean pilesUp() {
        double growth = (double) LongStream.of(growthBySlice).sum();
        double squares = LongStream.of(growthBySlice)
                .mapToDouble(slice -> Math.pow((double) slice - growth / SLICES, 2))
                .sum();
        return growth > Math.max(LEAST_GROWTH_PACKETS, LEAST_GROWTH_SHARE * (double) counts.windowCreated)
                && growth > SIGNIFICANT_T * Math.sqrt(squares * SLICES / (SLICES - 1))
                && (2 * meanLatency(0, SLICES) < (double) window.middle()
                        || meanLatency(SLICES / 2, SLICES) > RISING_LATENCY * meanLatency(0, SLICES / 2));
    }

    private double meanLatency(int fromSlice, int toSlice) {
        return latency(fromSlice, toSlice) / (double) delivered(fromSlice, toSlice);
    }

    /** Summed over the packets created in those slices. */
    double latency(int fromSlice, int toSlice) {
        return Arrays.stream(latencyBySlice, fromSlice, toSlice).sum();
    }

    long delivered(int fromSlice, int toSlice) {
        return Arrays.stream(deliveredBySlice, fromSlice, toSlice).sum();
    }

    public FairnessMetrics fairness() {
        return fairness;
    }

    Counts counts() {
        return counts;
    }

    /** Of the packets created in the window if they have all arrived, and otherwise of those delivered in it. */
    List<LatencySamples> samples(boolean drained) {
        return List.of(within, drained ? late : early);
    }
}
