package dev.heddle.benchmark.borrowing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.benchmark.borrowing.BurstRegime.Phase;
import java.util.List;
import org.junit.jupiter.api.Test;

class EqualCostTest {
    @Test
    void theReferenceIsTheLeastBlockingWithinTheBudget() {
        StaticCurve curve = new StaticCurve(
                List.of(
                        new Outcome(0.8, 10, 0),
                        new Outcome(0.7, 20, 0), // above the line between its neighbours
                        new Outcome(0.2, 30, 0),
                        new Outcome(0.3, 40, 0)),
                Outcome::borrows);
        assertEquals(0.8, curve.blockingAt(5), 1e-12);
        assertEquals(0.5, curve.blockingAt(20), 1e-12);
        assertEquals(0.2, curve.blockingAt(50), 1e-12);
    }

    /** A short form of the benchmark, with smooth traffic that turns into heavy bursts and back. */
    @Test
    void atEqualBorrowsDynamicGainsALittleAndHysteresisMoreButNeitherAtEqualLanesOnLoan() {
        EqualCostComparison comparison =
                new EqualCostComparison(new BurstRegime(new Phase(45, 1), new Phase(45, 4), 500), 1, 20_000);
        List<Outcome> dynamic = comparison.simulate("dynamic(8 packets, 20 us)");
        List<Outcome> hysteresis = comparison.simulate("hysteresis(8 packets)");

        double ofDynamic = comparison.ratio(dynamic, Outcome::borrows).mean();
        double ofHysteresis = comparison.ratio(hysteresis, Outcome::borrows).mean();
        assertTrue(ofDynamic > 0.85 && ofDynamic < 1, "dynamic has " + ofDynamic);
        assertTrue(ofHysteresis < 0.85, "hysteresis has " + ofHysteresis);
        assertEquals(1.05, comparison.ratio(dynamic, Outcome::lanesBorrowed).mean(), 0.1);
        assertEquals(1.05, comparison.ratio(hysteresis, Outcome::lanesBorrowed).mean(), 0.1);
    }
}
