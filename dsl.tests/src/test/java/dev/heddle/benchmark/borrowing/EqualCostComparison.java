package dev.heddle.benchmark.borrowing;

import dev.heddle.metric.SampleMean;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Compares thresholds with all static ones under one regime. */
final class EqualCostComparison {
    private static final int BUFFER_PACKETS = 10;

    private final BurstRegime regime;
    private final int samples;
    private final int sampleMicros;

    /** By threshold, then by sample. */
    private final List<List<Outcome>> statics;

    EqualCostComparison(BurstRegime regime, int samples, int sampleMicros) {
        this.regime = regime;
        this.samples = samples;
        this.sampleMicros = sampleMicros;
        statics = IntStream.rangeClosed(1, BUFFER_PACKETS)
                .mapToObj(backlog -> regime.simulate("static(" + backlog + " packets)", samples, sampleMicros))
                .toList();
    }

    List<Outcome> simulate(String threshold) {
        return regime.simulate(threshold, samples, sampleMicros);
    }

    /**
     * The contender's blocking as a multiple of the static thresholds' at the same cost. It is a ratio of means, since a
     * sample may block nothing, and its interval comes from the paired residuals (the delta method).
     */
    SampleMean ratio(List<Outcome> contender, ToDoubleFunction<Outcome> cost) {
        double[] reference = IntStream.range(0, samples)
                .mapToDouble(i -> curve(i, cost).blockingAt(cost.applyAsDouble(contender.get(i))))
                .toArray();
        double meanReference = DoubleStream.of(reference).sum() / samples;
        double ratio = contender.stream().mapToDouble(Outcome::blocking).sum() / samples / meanReference;
        return SampleMean.of(IntStream.range(0, samples)
                .mapToDouble(i -> ratio + (contender.get(i).blocking() - ratio * reference[i]) / meanReference));
    }

    /** Whether, in every sample, the contender costs less than any static threshold. */
    boolean isCheapest(List<Outcome> contender, ToDoubleFunction<Outcome> cost) {
        return IntStream.range(0, samples).allMatch(i -> curve(i, cost).costsMoreThan(contender.get(i)));
    }

    double staticBlocking(int backlog) {
        return SampleMean.of(statics.get(backlog - 1).stream().mapToDouble(Outcome::blocking))
                .mean();
    }

    private StaticCurve curve(int sample, ToDoubleFunction<Outcome> cost) {
        return new StaticCurve(
                statics.stream().map(outcomes -> outcomes.get(sample)).toList(), cost);
    }
}
