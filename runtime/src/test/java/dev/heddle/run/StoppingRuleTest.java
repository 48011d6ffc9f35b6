package dev.heddle.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.Subnets;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoppingRuleTest {
    private static final String MESH = Models.generated(Models.call("mesh", 4, 4), "'switches': {'channels': 2}");

    private static String until(String arguments) {
        return "'measure': {'$call': 'until', " + arguments + "}";
    }

    private static RunOutcome run(String properties, double load) {
        return Models.run(MESH, properties, "'load': " + load + ", 'packet': '4 flits'");
    }

    /** Of 40 true intervals of 95%, fewer than 34 cover in one trial of 300. */
    @Test
    void theIntervalsAreAsTightAsAskedAndCoverTheLongRunMean() {
        double truth = Models.metric(run("'measure': '600000 cycles'", 0.3), "latency.mean");
        int covering = 0;
        for (int seed = 2; seed < 42; seed++) {
            RunOutcome outcome = run(until("'precision': '3%'") + ", 'seed': " + seed, 0.3);
            double interval = Models.metric(outcome, "latency.ci95");
            assertTrue(interval < 0.031 * Models.metric(outcome, "latency.mean"));
            covering += Math.abs(Models.metric(outcome, "latency.mean") - truth) <= interval ? 1 : 0;
        }
        assertTrue(covering >= 34, covering + " of 40");
    }

    @Test
    void aRunThatMissesItsPrecisionSaysSo() {
        RunOutcome outcome =
                run(until("'precision': '0.01%', 'most': '8000 cycles'") + ", 'warmup': '2500 cycles'", 0.3);
        assertEquals(
                List.of("the mean latency was not as precise as asked after 8000 cycles; raise `most` or `precision`"),
                outcome.experiment().warnings());
        assertTrue(Models.metric(outcome, "warmup") >= 2500);
    }

    @Test
    void anOverloadedRunEndsEarlyWithTheRateOfALongOne() {
        RunOutcome outcome = run(until("'precision': '1%'"), 0.9);
        assertEquals(RunStatus.SATURATED, outcome.status());
        assertTrue(Models.metric(outcome, "duration") < 5000);
        assertEquals(Models.metric(run("", 0.9), "accepted"), Models.metric(outcome, "accepted"), 0.03);
    }

    @Test
    void anInfiniBandRunStopsToo() {
        String tree = Models.generated(Models.call("fat_tree", 4, 2), Subnets.standard(""));
        RunOutcome outcome = Models.run(tree, until("'precision': '1%'"), "'load': 0.5");
        double truth = Models.metric(Models.run(tree, "'measure': '10 ms'", "'load': 0.5"), "latency.mean");
        assertEquals(truth, Models.metric(outcome, "latency.mean"), 0.02 * truth);
        assertEquals(0.5, Models.metric(outcome, "accepted"), 0.02);
        assertTrue(Models.metric(outcome, "duration") < 10e6);
    }
}
