package dev.heddle.metric;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells from the window's latencies whether a run that began empty was still settling. For steady traffic only. */
public final class Transient {
    private static final int EARLY_SLICES = 2;
    private static final double LEAST_SHIFT = 0.05;
    private static final double SIGNIFICANT_T = 5;
    private static final double FILLING_LATENCIES = 2;

    private Transient() {}

    /** Why the warm-up was too short, if it was. */
    public static Optional<String> find(List<Tally> tallies, Window window, Clock clock) {
        double overall = meanLatency(tallies, 0, Tally.SLICES);
        if (window.start() < FILLING_LATENCIES * overall) {
            return Optional.of("the fabric was still filling when the window began, since a packet takes "
                    + clock.format(overall));
        }
        double early = meanLatency(tallies, 0, EARLY_SLICES);
        Estimate late = Estimate.of(IntStream.range(Tally.SLICES / 2, Tally.SLICES)
                .mapToDouble(slice -> meanLatency(tallies, slice, slice + 1)));
        double noise = late.deviation() * Math.sqrt(1.0 / EARLY_SLICES + 1.0 / late.count());
        return Math.abs(early - late.mean()) > Math.max(LEAST_SHIFT * late.mean(), SIGNIFICANT_T * noise)
                ? Optional.of("latency was %s in the first eighth of the window, and %s in its second half"
                        .formatted(clock.format(early), clock.format(late.mean())))
                : Optional.empty();
    }

    private static double meanLatency(List<Tally> tallies, int fromSlice, int toSlice) {
        return tallies.stream()
                        .mapToDouble(tally -> tally.latency(fromSlice, toSlice))
                        .sum()
                / (double) tallies.stream()
                        .mapToLong(tally -> tally.delivered(fromSlice, toSlice))
                        .sum();
    }
}
