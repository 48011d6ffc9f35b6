package dev.heddle.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Runs BookSim 2 and Heddle in turn on one configuration and prints their cycles per second. Each run is a new process
 * on one thread. Heddle's time is that of its simulation, compilation by the JVM included and start-up not.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes THIS_CLASS
 * BOOKSIM_BINARY [CONFIGURATION [key=value]...]}
 */
public final class BookSimBenchmark {
    private static final int ROUNDS = 5;
    private static final List<String> DEFAULT_CASE =
            List.of("dsl.tests/src/test/resources/booksim/torus16_dor_uniform.cfg", "injection_rate=0.22");

    private BookSimBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length == 0) {
            System.err.println("usage: BookSimBenchmark BOOKSIM_BINARY [CONFIGURATION [key=value]...]");
            System.exit(2);
        }
        List<String> settings = arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : DEFAULT_CASE;
        Path model = Files.writeString(
                Files.createTempFile("benchmark", ".fabric"),
                Processes.output(List.of("./heddle", "import", "booksim"), settings));
        model.toFile().deleteOnExit();
        double[] ratios = new double[ROUNDS];
        System.out.println("round  BookSim cycles/s  Heddle cycles/s  ratio");
        for (int round = 0; round < ROUNDS; round++) {
            String theirs = Processes.output(List.of(arguments[0]), settings);
            double bookSim = Processes.figure(theirs, "Time taken is") / Processes.figure(theirs, "Total run time");
            String ours = Processes.output(
                    List.of("./heddle", "run", "--threads", "1", "--format", "json"), List.of(model.toString()));
            double heddle = Processes.figure(ours, "\"duration\":") / Processes.figure(ours, "\"seconds\":");
            ratios[round] = heddle / bookSim;
            System.out.printf(Locale.ROOT, "%5d  %16.0f  %15.0f  %5.1f%n", round + 1, bookSim, heddle, ratios[round]);
        }
        Arrays.sort(ratios);
        System.out.printf(
                Locale.ROOT,
                "median ratio %.1f, from %.1f to %.1f%n",
                ratios[ROUNDS / 2],
                ratios[0],
                ratios[ROUNDS - 1]);
    }
}
