package dev.heddle.metric.job;

import dev.heddle.catalog.DataRates;
import dev.heddle.metric.Metric;
import dev.heddle.metric.MetricValues;
import dev.heddle.value.Clock;
import dev.heddle.workload.job.JobTally;
import java.util.List;
import java.util.stream.Stream;

/** The metrics of each job, which are the same on all engines. */
public final class JobMetrics {
    public static final Metric TIME = new Metric(
            "time",
            Metric.Kind.TIME,
            "The mean time of one iteration, from its first rank's start to its last rank's end.");
    public static final Metric LEAST_TIME = new Metric(
            "least_time",
            Metric.Kind.TIME,
            "The least time that the endpoints' rates allow: what the busiest needs for its messages of one iteration, with their headers.");
    public static final Metric ITERATIONS = new Metric(
            "iterations",
            Metric.Kind.COUNT,
            "The iterations that ended: all, unless `measure` or a fault cut the job short.");
    public static final Metric RESENT =
            new Metric("resent", Metric.Kind.COUNT, "How often a message that was lost was sent again.");
    public static final String ALGORITHM_BANDWIDTH = "algorithm_bandwidth";
    public static final String BUS_BANDWIDTH = "bus_bandwidth";

    private JobMetrics() {}

    /** Only a job of one collective has bandwidths. */
    public static List<Metric> of(Clock clock, boolean withBandwidths) {
        return Stream.of(
                        List.of(TIME, LEAST_TIME),
                        withBandwidths ? bandwidths(clock) : List.<Metric>of(),
                        List.of(ITERATIONS, RESENT))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Metric> bandwidths(Clock clock) {
        Metric.Kind kind = clock == Clock.CYCLES ? Metric.Kind.RATIO : Metric.Kind.RATE;
        return List.of(
                new Metric(
                        ALGORITHM_BANDWIDTH,
                        kind,
                        "Of a job of one collective: its `size` over its time, in Gbps of payload or in flits per cycle. A ping-pong counts both ways."),
                new Metric(
                        BUS_BANDWIDTH,
                        kind,
                        "The same times the factor of nccl-tests: for n ranks, 2(n-1)/n for an all-reduce, and (n-1)/n for an all-gather, a reduce-scatter and an all-to-all."));
    }

    public static void report(JobTally tally, MetricValues values) {
        Clock clock = tally.job().ranks().cluster().clock();
        String prefix = tally.job().name() + ".";
        values.put(prefix, TIME, clock.inUnits(tally.time()));
        values.put(prefix, LEAST_TIME, clock.inUnits(tally.leastTime()));
        tally.job().buffer().ifPresent(buffer -> {
            double perTick = buffer.size() / tally.time();
            double bandwidth = clock == Clock.CYCLES ? perTick : DataRates.gigabits(perTick);
            values.put(prefix, bandwidths(clock).get(0), bandwidth);
            values.put(prefix, bandwidths(clock).get(1), bandwidth * buffer.busFactor());
        });
        values.put(prefix, ITERATIONS, tally.iterations());
        values.put(prefix, RESENT, (double) tally.resent());
    }
}
