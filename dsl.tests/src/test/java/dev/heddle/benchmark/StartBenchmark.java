package dev.heddle.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * The time of a whole {@code check} and {@code run} of a small model, and of a {@code check} of each further one, from
 * cold, with class-data sharing and without.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes THIS_CLASS [MODEL]...}
 */
public final class StartBenchmark {
    private static final int ROUNDS = 7;
    private static final String SMALL = "examples/basics/wired.fabric";

    private StartBenchmark() {}

    public static void main(String[] models) throws IOException, InterruptedException {
        System.out.println("| Command | Seconds | Without class-data sharing |");
        measure("check", SMALL);
        measure("run", SMALL);
        for (String model : models) {
            measure("check", model);
        }
    }

    private static void measure(String command, String model) throws IOException, InterruptedException {
        Rounds rounds = Rounds.of(ROUNDS, () -> new double[] {
            Execution.of(List.of("./heddle", command, model)).seconds(),
            Execution.of(List.of("env", "HEDDLE_JAVA_OPTS=-Xshare:off", "./heddle", command, model))
                    .seconds()
        });
        System.out.printf(
                Locale.ROOT, "| `%s %s` | %s | %.2f |%n", command, model, rounds.summary(0, "%.2f"), rounds.median(1));
    }
}
