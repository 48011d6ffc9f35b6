package dev.heddle.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Heddle and BookSim 2 on the configurations whose results the tests compare. */
record AgainstBookSim(String binary) {
    private static final int ROUNDS = 3;
    /** The long run has as many cycles as BookSim would simulate in so many seconds. */
    private static final double LONG_RUN = 240;

    private static final String TORUS = "torus16_dor_uniform";
    private static final List<Case> SUITE = List.of(
            new Case("8x8 mesh", "mesh8_dor_uniform", List.of(0.02, 0.2, 0.36)),
            new Case("16x16 torus", TORUS, List.of(0.02, 0.12, 0.27)),
            new Case("Fat tree, 64 hosts", "fattree4x3_nca_uniform", List.of(0.02, 0.3, 0.58)),
            new Case("Dragonfly, 72 hosts", "dragonfly2_min_uniform", List.of(0.02, 0.3, 0.5)));

    private record Case(String title, String configuration, List<Double> loads) {}

    void compareOnSuite() throws IOException, InterruptedException {
        System.out.println(
                "| Fabric | Load | BookSim, cycles/s | Times its cycles/s | Times sooner | Times its memory |");
        List<Rounds> all = new ArrayList<>();
        for (Case fabric : SUITE) {
            for (double load : fabric.loads()) {
                Rounds rounds = Rounds.of(ROUNDS, () -> compare(fabric.configuration(), load));
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %s | %,.0f | %s | %.1f | %.1f |%n",
                        fabric.title(),
                        load,
                        rounds.median(0),
                        rounds.summary(1, "%.0f"),
                        rounds.median(2),
                        rounds.median(3));
                all.add(rounds);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "| Geometric mean | | | %.1f | %.1f | %.1f |%n%n",
                geometricMean(all, 1),
                geometricMean(all, 2),
                geometricMean(all, 3));
    }

    private static double geometricMean(List<Rounds> cases, int column) {
        return Math.exp(cases.stream()
                .mapToDouble(rounds -> Math.log(rounds.median(column)))
                .average()
                .orElseThrow());
    }

    private double[] compare(String configuration, double load) throws IOException, InterruptedException {
        String model = run(List.of("./heddle", "import", "booksim"), configuration, load)
                .output();
        Execution theirs = run(List.of(binary), configuration, load);
        double rate = theirs.figure("Time taken is") / theirs.figure("Total run time");
        Execution asLong = Execution.ofModel(model, 1);
        Execution longer =
                Execution.ofModel(model.replaceFirst("measure = \\d+", "measure = " + Math.round(LONG_RUN * rate)), 1);
        return new double[] {
            rate,
            longer.cyclesPerSecond() / rate,
            theirs.seconds() / asLong.seconds(),
            asLong.megabytes() / theirs.megabytes()
        };
    }

    void compareOnTorusExample() throws IOException, InterruptedException {
        Rounds rounds = Rounds.of(ROUNDS, () -> {
            Execution ours = Execution.of(List.of("./heddle", "run", "examples/torus.fabric"));
            Execution alone = Execution.of(List.of("./heddle", "run", "examples/torus.fabric", "--threads", "1"));
            double theirs = 0;
            for (double load : List.of(0.02, 0.07, 0.12, 0.17, 0.22, 0.27)) {
                theirs += run(List.of(binary), TORUS, load).seconds();
            }
            return new double[] {theirs, ours.seconds(), theirs / ours.seconds(), theirs / alone.seconds()};
        });
        System.out.printf(
                Locale.ROOT,
                "examples/torus.fabric: BookSim %.1f s, Heddle %.1f s; %s times sooner, and %s on one thread%n%n",
                rounds.median(0),
                rounds.median(1),
                rounds.summary(2, "%.1f"),
                rounds.summary(3, "%.1f"));
    }

    private static Execution run(List<String> program, String configuration, double load)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(program);
        command.add("dsl.tests/src/test/resources/booksim/" + configuration + ".cfg");
        command.add("injection_rate=" + load);
        return Execution.of(command);
    }
}
