package dev.heddle.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs BookSim 2 and Heddle in turn on one configuration and prints their cycles per second. Each run is a new process
 * on one thread. Heddle's time is that of its simulation, compilation by the JVM included and start-up not.
 *
 * <p>Usage, from the root of the checkout: {@code java THIS_FILE BOOKSIM_BINARY [CONFIGURATION [key=value]...]}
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
                output(List.of("./heddle", "import", "booksim"), settings));
        model.toFile().deleteOnExit();
        double[] ratios = new double[ROUNDS];
        System.out.println("round  BookSim cycles/s  Heddle cycles/s  ratio");
        for (int round = 0; round < ROUNDS; round++) {
            String theirs = output(List.of(arguments[0]), settings);
            double bookSim = figure(theirs, "Time taken is") / figure(theirs, "Total run time");
            String ours =
                    output(List.of("./heddle", "run", "--threads", "1", "--format", "json"), List.of(model.toString()));
            double heddle = figure(ours, "\"duration\":") / figure(ours, "\"seconds\":");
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

    /** The exit status is not read: BookSim's is 255 for success. */
    private static String output(List<String> command, List<String> arguments)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Stream.concat(command.stream(), arguments.stream()).toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }

    private static double figure(String output, String label) {
        Matcher number = Pattern.compile(label + " ([-+.\\dEe]+)").matcher(output);
        if (!number.find()) {
            throw new IllegalStateException("no `" + label + "` in:\n" + output);
        }
        return Double.parseDouble(number.group(1));
    }
}
