package dev.heddle.metric;

import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells from the window's latencies whether a run that began empty was still settling. For steady traffic only. */
public final class WarmupCheck {
    private static final int EARLY_SLICES = 2;
    private static final double LEAST_SHIFT = 0.05;
    private static final double SIGNIFICANT_T = 5;
    private static final double FILLING_LATENCIES = 2;

    private WarmupCheck() {}

    /** Why the warm-up was too short, if it was. */
    public static Optional<String> find(List<TrafficCounters> trafficCounters, MeasurementWindow window, Clock clock) {
        double overall = meanLatency(trafficCounters, 0, TrafficCounters.SLICES);
        if (window.start() < FILLING_LATENCIES * overall) {
            return Optional.of("the fabric was still filling when the window began, since a packet takes "
                    + clock.format(overall));
        }
        double early = meanLatency(trafficCounters, 0, EARLY_SLICES);
        SampleMean late = SampleMean.of(IntStream.range(TrafficCounters.SLICES / 2, TrafficCounters.SLICES)
                .mapToDouble(slice -> meanLatency(trafficCounters, slice, slice + 1)));
        double noise = late.deviation() * Math.sqrt(1.0 / EARLY_SLICES + 1.0 / late.count());
        return Math.abs(early - late.mean()) > Math.max(LEAST_SHIFT * late.mean(), SIGNIFICANT_T * noise)
                ? Optional.of("latency was %s in the first eighth of the window, and %s in its second half"
                        .formatted(clock.format(early), clock.format(late.mean())))
                : Optional.empty();
    }

    private static double meanLatency(List<TrafficCounters> trafficCounters, int fromSlice, int toSlice) {
        return trafficCounters.stream()
                        .mapToDouble(counters -> counters.latency(fromSlice, toSlice))
                        .sum()
                / (double) trafficCounters.stream()
                        .mapToLong(counters -> counters.delivered(fromSlice, toSlice))
                        .sum();
    }
}
