package dev.heddle.benchmark.borrowing;

import dev.heddle.benchmark.borrowing.BurstRegime.Phase;
import dev.heddle.metric.SampleMean;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Prints the table that compares {@code dynamic} and {@code hysteresis} with the static thresholds. It chooses their
 * constants on some regimes, and reports on others.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp cli/target/heddle.jar:dsl.tests/target/test-classes THIS_CLASS}
 */
public final class BorrowingBenchmark {
    private static final int TUNING_SAMPLES = 3;
    private static final int SAMPLES = 8;
    private static final int SAMPLE_MICROS = 200_000;

    private static final List<BurstRegime> TUNING = List.of(
            new BurstRegime(new Phase(40, 1), new Phase(40, 5), 5000),
            new BurstRegime(new Phase(20, 3), new Phase(50, 3), 5000),
            new BurstRegime(new Phase(15, 1), new Phase(55, 3), 1000));
    private static final List<BurstRegime> HELD_OUT = List.of(
            new BurstRegime(new Phase(45, 4), new Phase(45, 4), 5000),
            new BurstRegime(new Phase(45, 1), new Phase(45, 4), 5000),
            new BurstRegime(new Phase(45, 2), new Phase(25, 10), 5000),
            new BurstRegime(new Phase(10, 4), new Phase(55, 4), 5000),
            new BurstRegime(new Phase(72, 1), new Phase(10, 3), 5000),
            new BurstRegime(new Phase(35, 1), new Phase(60, 2), 5000),
            new BurstRegime(new Phase(45, 1), new Phase(45, 4), 500),
            new BurstRegime(new Phase(45, 1), new Phase(45, 4), 100),
            new BurstRegime(new Phase(45, 1), new Phase(45, 4), 20));

    private BorrowingBenchmark() {}

    public static void main(String[] arguments) {
        List<EqualCostComparison> tuning = TUNING.stream()
                .map(regime -> new EqualCostComparison(regime, TUNING_SAMPLES, SAMPLE_MICROS))
                .toList();
        String dynamic = best(tuning, Stream.of(5, 20, 50, 200).map(period -> "dynamic(8 packets, " + period + " us)"));
        String hysteresis = best(tuning, Stream.of(3, 5, 8, 10).map(backlog -> "hysteresis(" + backlog + " packets)"));
        System.out.printf(
                "first, second, phase, blocking of static(1) and static(10); at equal borrows %1$s, %2$s; at equal lanes on loan %1$s, %2$s%n",
                dynamic, hysteresis);
        for (BurstRegime regime : HELD_OUT) {
            EqualCostComparison comparison = new EqualCostComparison(regime, SAMPLES, SAMPLE_MICROS);
            List<Outcome> ofDynamic = comparison.simulate(dynamic);
            List<Outcome> ofHysteresis = comparison.simulate(hysteresis);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %d us | %.3f to %.3f%% | %s | %s | %s | %s |%n",
                    regime.first(),
                    regime.second(),
                    regime.phaseMicros(),
                    100 * comparison.staticBlocking(1),
                    100 * comparison.staticBlocking(10),
                    cell(comparison, ofDynamic, Outcome::borrows),
                    cell(comparison, ofHysteresis, Outcome::borrows),
                    cell(comparison, ofDynamic, Outcome::lanesBorrowed),
                    cell(comparison, ofHysteresis, Outcome::lanesBorrowed));
        }
    }

    /** The candidate with the lowest mean ratio at equal borrows. */
    private static String best(List<EqualCostComparison> tuning, Stream<String> candidates) {
        String best = "";
        double least = Double.POSITIVE_INFINITY;
        for (String candidate : candidates.toList()) {
            double ratio = SampleMean.of(tuning.stream()
                            .mapToDouble(comparison -> comparison
                                    .ratio(comparison.simulate(candidate), Outcome::borrows)
                                    .mean()))
                    .mean();
            System.out.printf(Locale.ROOT, "tuning: %s has %.3f%n", candidate, ratio);
            if (ratio < least) {
                least = ratio;
                best = candidate;
            }
        }
        return best;
    }

    /** A dagger marks a contender that costs less than every static threshold. */
    private static String cell(
            EqualCostComparison comparison, List<Outcome> contender, ToDoubleFunction<Outcome> cost) {
        SampleMean ratio = comparison.ratio(contender, cost);
        return String.format(
                Locale.ROOT,
                "%.2f ± %.2f%s",
                ratio.mean(),
                ratio.ci95(),
                comparison.isCheapest(contender, cost) ? " †" : "");
    }
}
