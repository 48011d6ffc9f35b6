package dev.heddle.metric;

import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.traffic.Delivery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A run in equal intervals from time 0, all traffics together. Reports need not come in the order of their times. */
public final class IntervalCounters {
    public static final int MAX_INTERVALS = 10_000;
    private static final int USUAL_INTERVALS = 100;
    private static final int BASELINE_INTERVALS = 10;
    private static final double RECOVERED = 0.9;

    private final MeasurementWindow window;
    private long end;
    private final long interval;
    private final long[] offered;
    private final long[] accepted;
    private final long[] packets;
    private final double[] latency;
    private final double[] networkLatency;

    private final LongAdder[] throttled;
    private final LongAdder throttledInWindow = new LongAdder();

    /** What happens from the end on is left out. */
    public IntervalCounters(MeasurementWindow window, long end, long interval) {
        this.window = window;
        this.end = end;
        this.interval = interval;
        int count = (int) ((end + interval - 1) / interval);
        offered = new long[count];
        accepted = new long[count];
        packets = new long[count];
        latency = new double[count];
        networkLatency = new double[count];
        throttled = Stream.generate(LongAdder::new).limit(count).toArray(LongAdder[]::new);
    }

    /** The least of 1, 2, 5, 10, 20... that makes at most 100 intervals. */
    public static long usualInterval(long end) {
        return LongStream.iterate(1, decade -> 10 * decade)
                .flatMap(decade -> LongStream.of(decade, 2 * decade, 5 * decade))
                .filter(interval -> interval * USUAL_INTERVALS >= end)
                .findFirst()
                .orElseThrow();
    }

    /** Ends with the interval in which a time lies, after which nothing has happened. Returns false if that is past the end. */
    public boolean endAt(long time) {
        boolean within = time <= end;
        end = Math.min(end, (time + interval - 1) / interval * interval);
        return within;
    }

    IntervalCounters emptyLike() {
        return new IntervalCounters(window, end, interval);
    }

    /** Adds the other's packets. */
    void addAll(IntervalCounters other) {
        CounterArrays.add(offered, other.offered);
        CounterArrays.add(accepted, other.accepted);
        CounterArrays.add(packets, other.packets);
        CounterArrays.add(latency, other.latency);
        CounterArrays.add(networkLatency, other.networkLatency);
    }

    void offer(long time, int size) {
        if (time < end) {
            offered[index(time)] += size;
        }
    }

    /** Those in use. */
    private int used() {
        return (int) ((end + interval - 1) / interval);
    }

    int intervals() {
        return accepted.length;
    }

    /** The array is a traffic's own, of the size that arrived in each interval. */
    void deliver(long time, Delivery delivery, long[] ofTraffic) {
        if (time < end) {
            int index = index(time);
            accepted[index] += delivery.size;
            ofTraffic[index] += delivery.size;
            packets[index]++;
            latency[index] += (double) (time - delivery.created);
            networkLatency[index] += (double) (time - delivery.injected);
        }
    }

    /** A throttle holds one host back from one time until another. Unlike the other reports, it is safe across threads. */
    public void throttle(long from, long until) {
        long inWindow = Math.min(until, window.end()) - Math.max(from, window.start());
        if (inWindow > 0) {
            throttledInWindow.add(inWindow);
        }
        for (long time = from; time < Math.min(until, end); time = endOf(index(time))) {
            throttled[index(time)].add(Math.min(until, endOf(index(time))) - time);
        }
    }

    /** The ticks for which hosts were held back in the window, summed over the hosts. */
    public long throttledInWindow() {
        return throttledInWindow.sum();
    }

    private int index(long time) {
        return (int) (time / interval);
    }

    private long endOf(int index) {
        return Math.min(end, (index + 1) * interval);
    }

    private double length(int index) {
        return (double) (endOf(index) - index * interval);
    }

    /**
     * How long after a fault the accepted rate is back for good: from then on, up to each interval before the next
     * fault, 90% as much arrives as would have at the rate before it, or as is offered if that is less. NaN if never.
     */
    public double recovery(long fault, long nextFault) {
        int first = index(Math.min(fault, end));
        int limit = Math.min(used(), nextFault >= end ? used() : Math.max(first + 1, index(nextFault)));
        double baseline = IntStream.range(Math.max(0, first - BASELINE_INTERVALS), first)
                .mapToDouble(i -> accepted[i] / length(i))
                .average()
                .orElse(Double.POSITIVE_INFINITY);
        return IntStream.range(first, limit)
                .filter(from -> keepsUp(from, limit, baseline))
                .mapToDouble(from -> (double) Math.max(0, from * interval - fault))
                .findFirst()
                .orElse(Double.NaN);
    }

    private boolean keepsUp(int from, int limit, double baseline) {
        double arrived = 0;
        double usual = 0;
        double sent = 0;
        for (int i = from; i < limit; i++) {
            arrived += (double) accepted[i];
            usual += baseline * length(i);
            sent += (double) offered[i];
            if (arrived < RECOVERED * Math.min(usual, sent)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Each point stands at the start of its interval. An interval in which nothing arrived has no latency.
     *
     * @param reached the time at which the run ended
     * @param linkRates what the sources' links together carry per tick
     */
    public void report(long reached, double linkRates, Clock clock, MetricValues values) {
        Map<String, IntToDoubleFunction> figures = new LinkedHashMap<>();
        figures.put("accepted", i -> accepted[i] / length(i) / linkRates);
        figures.put("latency.mean", i -> clock.inUnits(latency[i] / packets[i]));
        figures.put("network_latency.mean", i -> clock.inUnits(networkLatency[i] / packets[i]));
        figures.put("throttled", i -> throttled[i].sum() / length(i));
        figures.forEach((name, figure) -> values.putSeries(name, series(figure, reached, clock)));
    }

    /** What share of all that arrived in each interval was of the given traffics. */
    public List<BoundedSeries.Point> shareOf(List<TrafficCounters> traffics, long reached, Clock clock) {
        return series(
                i -> (double) traffics.stream()
                                .mapToLong(counters -> counters.arrivedByInterval[i])
                                .sum()
                        / (double) accepted[i],
                reached,
                clock);
    }

    private List<BoundedSeries.Point> series(IntToDoubleFunction figure, long reached, Clock clock) {
        return IntStream.range(0, used())
                .filter(i -> endOf(i) <= reached)
                .mapToObj(i -> new BoundedSeries.Point(clock.inUnits((double) (i * interval)), figure.applyAsDouble(i)))
                .filter(point -> Double.isFinite(point.y()))
                .toList();
    }
}
