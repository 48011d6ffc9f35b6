package dev.heddle.benchmark.hardware;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.Quantiles;
import dev.heddle.benchmark.InProcessRuns;
import dev.heddle.interop.measurement.HostFit;
import dev.heddle.interop.measurement.Measurement;
import dev.heddle.interop.measurement.MeasurementModel;
import dev.heddle.interop.measurement.Operation;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A published series beside the flow engine's run of its model. The figures are in the units of the samples. */
record Comparison(PublishedSeries series, HostFit fit, List<Pair> pairs) {
    static final long LARGE = 256 << 20;

    /** nccl-tests rounds a size down to suit the ranks. */
    private static final double ROUNDING = 0.999;

    record Pair(long size, double measured, double simulated, boolean isFittedOn) {
        /** In percent of the measured figure. */
        double error() {
            return 100 * (simulated / measured - 1);
        }
    }

    /** With hosts that are fitted on the same series or on another. */
    static Comparison of(PublishedSeries series, PublishedSeries fittedOn) {
        HostFit fit = fittedOn.fit();
        Measurement measurement = series.measurement();
        List<JsonNode> runs = InProcessRuns.of(1, new MeasurementModel(measurement, fit).text(series.name(), ""));
        return new Comparison(
                series,
                fit,
                IntStream.range(0, runs.size())
                        .mapToObj(i -> {
                            Measurement.Sample sample = measurement.samples().get(i);
                            return new Pair(
                                    sample.size(),
                                    sample.figure(),
                                    figure(runs.get(i), measurement.operation()),
                                    series.equals(fittedOn) && fit.fittedOn().contains(sample));
                        })
                        .toList());
    }

    private static double figure(JsonNode run, Operation operation) {
        return operation.isStream()
                ? InProcessRuns.metric(run, "Test.algorithm_bandwidth") / Byte.SIZE
                : InProcessRuns.metric(run, "Test.time") / (operation == Operation.PING_PONG ? 2 : 1);
    }

    /** Of the sizes that the fit has not seen. */
    double medianError() {
        return Quantiles.median()
                .compute(unseen(0).mapToDouble(pair -> Math.abs(pair.error())).toArray());
    }

    /** The same, from a size up. */
    Optional<Pair> worst(long leastSize) {
        return unseen(leastSize).max(Comparator.comparingDouble(pair -> Math.abs(pair.error())));
    }

    private Stream<Pair> unseen(long leastSize) {
        return pairs.stream()
                .filter(pair -> !pair.isFittedOn() && (double) pair.size() >= ROUNDING * (double) leastSize);
    }
}
