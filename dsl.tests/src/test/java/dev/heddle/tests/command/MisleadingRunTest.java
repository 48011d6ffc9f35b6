package dev.heddle.tests.command;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs whose figures would mislead without a word of warning. */
class MisleadingRunTest {
    @TempDir
    private Path scratch;

    private Cli heddle(String command, String experiment) {
        return Cli.run(
                command,
                Checkout.write(
                        scratch.resolve("m.fabric"),
                        "fabric M { topology = mesh(4, 4) }\nexperiment E on M { " + experiment + " }"));
    }

    @Test
    void noBoundOnLatencyHoldsWhenUntilEndsASaturatedRun() {
        String experiment =
                "traffic T { load = %s  pattern = transpose }  measure = until(5%%)  expect latency.mean < 100000 cycles";
        heddle("run", experiment.formatted(0.1)).succeeded();
        heddle("run", experiment.formatted(0.9)).failedWith(1, "no upper bound on that holds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        traffic T { load = 0.1  batch = 1000 packets }  measure = 500 cycles  | 0 | lengthen `measure`, or leave it out
        traffic T { load = 0.1  batch = 20 packets }  warmup = 1000 cycles    | 0 | shorten `warmup`
        traffic T { load = 0.1  batch = 20 packets }                          | 0 | no findings
        traffic T { load = 0.1 }  measure = 500 cycles  expect completion < 9 cycles | 1 | that has no `measure`
        traffic T { load = 0.1 }  expect energy.per_flit < 9 pJ               | 1 | `energy = activity(...)`
        traffic T { load = 30 }                                               | 1 | did you mean `30%`?
        """)
    void checkNamesTheCause(String experiment, int status, String words) {
        heddle("check", experiment).failedWith(status, words);
    }
}
