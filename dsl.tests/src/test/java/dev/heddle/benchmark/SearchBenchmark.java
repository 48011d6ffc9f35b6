package dev.heddle.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Runs the annealers of ODP and of Heddle in turn, and prints their moves per second. Each run is a new process on one
 * thread. ODP's time is that of its annealing; Heddle's is that of a whole {@code describe}, less that of one without
 * moves, so it includes the JVM's compilation.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes THIS_CLASS GENERAL_S_BINARY}
 */
public final class SearchBenchmark {
    private static final int ROUNDS = 3;
    private static final List<Case> CASES = List.of(
            new Case(5618, 79, 53, 1000, 500_000),
            new Case(1024, 4, 16, 50_000, 200_000),
            new Case(4096, 16, 64, 5000, 20_000));

    private record Case(int switches, int degree, int groups, int theirMoves, int ourMoves) {}

    private SearchBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length != 1) {
            System.err.println("usage: SearchBenchmark GENERAL_S_BINARY");
            System.exit(2);
        }
        System.out.println("case            ODP moves/s  Heddle moves/s  ratio");
        for (Case size : CASES) {
            for (int round = 0; round < ROUNDS; round++) {
                String options = "-N %d -D %d -S %d -n %d -w 100"
                        .formatted(size.switches(), size.degree(), size.groups(), size.theirMoves());
                double odp = size.theirMoves()
                        / Execution.of(Stream.concat(Stream.of(arguments[0]), Stream.of(options.split(" ")))
                                        .toList())
                                .figure("Time +=");
                double heddle = size.ourMoves() / (seconds(size, size.ourMoves()) - seconds(size, 0));
                System.out.printf(
                        Locale.ROOT,
                        "%4d, %2d, %2d  %13.0f  %14.0f  %5.1f%n",
                        size.switches(),
                        size.degree(),
                        size.groups(),
                        odp,
                        heddle,
                        heddle / odp);
            }
        }
    }

    private static double seconds(Case size, int moves) throws IOException, InterruptedException {
        Path model = Files.writeString(
                Files.createTempFile("benchmark", ".fabric"),
                "fabric F { topology = symmetric(%d, %d, %d, iterations = %d) }"
                        .formatted(size.switches(), size.degree(), size.groups(), moves));
        model.toFile().deleteOnExit();
        Execution description = Execution.of(List.of("./heddle", "describe", "--format", "json", model.toString()));
        description.result("aspl");
        return description.seconds();
    }
}
