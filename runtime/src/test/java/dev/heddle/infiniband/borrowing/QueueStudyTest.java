package dev.heddle.infiniband.borrowing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.configuration.Configuration;
import dev.heddle.metric.MetricValues;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.run.ConfigurationRunner;
import java.nio.file.Path;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueStudyTest {
    private static ToDoubleFunction<String> solve(
            double arrivals, int arrivalScv, int serviceScv, String rates, String threshold, String method) {
        String json = """
                {'format_version': 1, 'queue': {'name': 'Q', 'settings': {'arrival_rate': %s, 'arrival_scv': %d,
                  'service_scv': %d, 'service_rates': [%s], 'capacity': '10 packets', 'threshold': %s, 'method': '%s'}}}
                """.formatted(arrivals, arrivalScv, serviceScv, rates, Models.example(threshold), method)
                .replace('\'', '"');
        Configuration configuration = Configuration.parse(json, Path.of(""), ProblemSite.root());
        MetricValues values = ConfigurationRunner.run(
                        new Planner().plan(configuration, ProblemSite.root()), 1, share -> {})
                .metrics();
        return name -> values.value(name).orElseThrow();
    }

    /** The reference figures come from solving the whole Markov chain, and from the product form, separately. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            6  | 1 | 1 | 8       | none              | 2.514926 | 0.01469920 | 2.514926  | 0.01469920
            6  | 5 | 3 | 8       | none              | 3.213186 | 0.18162291 | 3.213186  | 0.18162291
            2  | 5 | 5 | 8,16,12 | static(8 packets) | 0.869152 | 0.00009793 | 1.008796  | 0.00013334
            6  | 5 | 5 | 8,16,12 | static(8 packets) | 3.951856 | 0.00630814 | 4.543378  | 0.00729263
            10 | 5 | 5 | 8,16,12 | static(8 packets) | 9.586980 | 0.05914610 | 10.237577 | 0.06173168
            6  | 5 | 5 | 8,16,12 | static(5 packets) | 3.315982 | 0.00569874 | 3.894440  | 0.00640824
            8  | 1 | 1 | 8       | none              | 5        | 0.09090909 | 5         | 0.09090909
            """)
    void theMethodsGiveTheReferenceFigures(
            double arrivals,
            int ca,
            int cs,
            String rates,
            String threshold,
            double mean,
            double blocking,
            double entropyMean,
            double entropyBlocking) {
        ToDoubleFunction<String> exact = solve(arrivals, ca, cs, rates, threshold, "exact");
        ToDoubleFunction<String> entropy = solve(arrivals, ca, cs, rates, threshold, "maximum_entropy");
        ToDoubleFunction<String> simulated = solve(arrivals, ca, cs, rates, threshold, "simulation");
        assertEquals(mean, exact.applyAsDouble("queue.mean"), 1e-6);
        assertEquals(blocking, exact.applyAsDouble("blocking"), 1e-8);
        assertEquals(entropyMean, entropy.applyAsDouble("queue.mean"), 1e-6);
        assertEquals(entropyBlocking, entropy.applyAsDouble("blocking"), 1e-8);
        assertEquals(
                Math.abs(simulated.applyAsDouble("queue.mean") - entropyMean) / simulated.applyAsDouble("queue.mean"),
                entropy.applyAsDouble("queue.error"),
                1e-5);
        assertEquals(exact.applyAsDouble("borrows"), simulated.applyAsDouble("borrows"), 0.02);
        assertEquals(exact.applyAsDouble("lanes_borrowed.mean"), simulated.applyAsDouble("lanes_borrowed.mean"), 0.02);
    }

    /** The chain written out transition by transition, and iterated until it settles. */
    private static double meanOfChain(
            double arrivals, double tauA, double tauS, IntToDoubleFunction serviceRate, int capacity) {
        double[] share = new double[capacity + 1];
        share[0] = 1;
        for (int round = 0; round < 8000; round++) {
            double[] next = share.clone();
            for (int from = 0; from <= capacity; from++) {
                for (int to = 0; to <= capacity; to++) {
                    double up = tauA
                            * arrivals
                            * Math.pow(1 - tauA, to - from - 1)
                            * (to == capacity ? 1 : tauA)
                            * (from == 0 ? tauS / (tauS * (1 - tauA) + tauA) : 1);
                    double down = tauS
                            * serviceRate.applyAsDouble(from)
                            * Math.pow(1 - tauS, from - to - 1)
                            * (to == 0 ? 1 : tauS);
                    double flow = from == to ? 0 : share[from] * (to > from ? up : down) / 20;
                    next[from] -= flow;
                    next[to] += flow;
                }
            }
            share = next;
        }
        double[] settled = share;
        return IntStream.rangeClosed(0, capacity)
                .mapToDouble(n -> n * settled[n])
                .sum();
    }

    @Test
    void bothAnalyticMethodsHoldWhereArrivalsEqualService() {
        double oneLane = meanOfChain(8, 1.0 / 3, 0.5, n -> 8, 10);
        assertEquals(oneLane, solve(8, 5, 3, "8", "none", "exact").applyAsDouble("queue.mean"), 1e-6);
        assertEquals(oneLane, solve(8, 5, 3, "8", "none", "maximum_entropy").applyAsDouble("queue.mean"), 1e-6);
        assertEquals(
                meanOfChain(8, 1.0 / 3, 0.5, n -> n < 8 ? 8 : 16, 20),
                solve(8, 5, 3, "8,16", "static(8 packets)", "exact").applyAsDouble("queue.mean"),
                1e-6);
    }

    /** A 95% interval misses one time in twenty, so the test counts the hits over many loads. */
    @Test
    void theSimulationsIntervalsCoverTheExactFigures() {
        int covered = 0;
        for (int i = 0; i < 20; i++) {
            ToDoubleFunction<String> exact =
                    solve(4 + i / 2.0, 1 + i % 5, 5 - i % 3, "8,16,12", "static(8 packets)", "exact");
            ToDoubleFunction<String> simulated =
                    solve(4 + i / 2.0, 1 + i % 5, 5 - i % 3, "8,16,12", "static(8 packets)", "simulation");
            covered += Math.abs(exact.applyAsDouble("queue.mean") - simulated.applyAsDouble("queue.mean"))
                            < simulated.applyAsDouble("queue.ci95")
                    ? 1
                    : 0;
            covered += Math.abs(exact.applyAsDouble("blocking") - simulated.applyAsDouble("blocking"))
                            < simulated.applyAsDouble("blocking.ci95")
                    ? 1
                    : 0;
            assertTrue(
                    simulated.applyAsDouble("queue.ci95") < 0.03 * exact.applyAsDouble("queue.mean"),
                    "the interval is narrow enough to mean something");
        }
        assertTrue(covered >= 35, covered + " of 40");
    }

    /** The reference is an independent simulation: a mean of 3.07, blocking of 0.0056 and 0.67 borrows. */
    @Test
    void aDynamicThresholdGivesTheReferenceFiguresAndTheAnalysisComesNear() {
        ToDoubleFunction<String> simulated = solve(6, 5, 5, "8,16,12", "dynamic(8 packets, 5)", "simulation");
        assertEquals(3.07, simulated.applyAsDouble("queue.mean"), 0.08);
        assertEquals(0.0056, simulated.applyAsDouble("blocking"), 0.0007);
        assertEquals(0.67, simulated.applyAsDouble("borrows"), 0.02);
        assertTrue(solve(6, 5, 5, "8,16,12", "dynamic(8 packets, 5)", "exact").applyAsDouble("queue.error") < 0.05);
    }

    /**
     * With Poisson arrivals and a threshold T, a cycle is the climb from 0 to T at the first rate, and the fall back to 0
     * at the second. The climb is a first passage of M/M/1, and the fall is T busy periods. Blocking is negligible.
     */
    @Test
    void hysteresisBorrowsOnceInEachClimbAndFall() {
        double climb = 0;
        double step = 0;
        for (int length = 0; length < 4; length++) {
            step = (1 + 8 * step) / 6;
            climb += step;
        }
        double fall = 4.0 / (30 - 6);
        ToDoubleFunction<String> simulated = solve(6, 1, 1, "8,30", "hysteresis(4 packets)", "simulation");
        assertEquals(1 / (climb + fall), simulated.applyAsDouble("borrows"), 0.005);
        assertEquals(fall / (climb + fall), simulated.applyAsDouble("lanes_borrowed.mean"), 0.001);
    }

    @Test
    void anOverwhelmedQueueDoesNotOverflowTheArithmetic() {
        assertEquals(
                150,
                solve(1e9, 1, 1, "1" + ",1".repeat(14), "static(1 packet)", "exact")
                        .applyAsDouble("queue.mean"),
                1e-6);
    }
}
