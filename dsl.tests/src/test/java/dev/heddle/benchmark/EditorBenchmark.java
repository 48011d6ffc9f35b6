package dev.heddle.benchmark;

import dev.heddle.tests.support.LspClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Times the language server, over the protocol, on three models of 2,000 lines. An edit breaks a line in the middle of
 * the model, and the time runs until its error is published; a completion follows an edit at once.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp cli/target/heddle.jar:dsl.tests/target/test-classes THIS_CLASS}
 */
public final class EditorBenchmark {
    private static final int LINES = 2000;
    private static final int WARM_UP = 30;
    private static final int ROUNDS = 40;
    private static final String TORUS = "fabric F { topology = torus(8, 8) }\n";
    private static final String SEARCH = """
            fabric Machine { topology = symmetric(5618, 79, 53, iterations = 1000000) }
            layout Hall on Machine { columns = 14 }
            """;

    private EditorBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        String studies =
                IntStream.range(0, LINES / 8).mapToObj(i -> """
                        experiment E%d on F {
                          traffic T {
                            load = 0.1
                            packet = 4 flits
                          }
                          expect latency.mean < 80 cycles
                        }

                        """.formatted(i)).collect(Collectors.joining());
        String wired = IntStream.range(0, LINES)
                .mapToObj(i -> "  link h[%d] -- s[%d] { latency = 4 cycles }\n".formatted(i, i / 20))
                .collect(Collectors.joining("", "fabric W {\n  switch s[100]\n  host h[2000]\n", "}\n"));
        System.out.println("model: diagnostics, completion; each in ms as the median and the 95th percentile");
        time("250 experiments", TORUS + studies, " flits");
        time("the same and a search of 5,618 switches", SEARCH + TORUS + studies, " flits");
        time("one fabric of 2,000 links", wired, " cycles");
        System.exit(0);
    }

    private static void time(String name, String model, String unit) throws IOException {
        int at = model.indexOf(unit, model.length() / 2);
        String broken = model.substring(0, at) + model.substring(at + unit.length());
        double[] diagnostics = new double[ROUNDS];
        double[] completion = new double[ROUNDS];
        try (LspClient editor = new LspClient(Optional.empty())) {
            editor.open(Path.of("benchmark.fabric"), model).diagnostics(any -> true);
            for (int round = -WARM_UP; round < ROUNDS; round++) {
                long began = System.nanoTime();
                editor.type(broken)
                        .diagnostics(found -> found.stream()
                                .anyMatch(one -> one.getCode().getLeft().equals("missing-unit")));
                long told = System.nanoTime();
                if (editor.type(model.substring(0, at + 2) + "|" + model.substring(at + 2))
                        .completion()
                        .isEmpty()) {
                    throw new IllegalStateException("nothing was offered");
                }
                diagnostics[Math.max(0, round)] = (double) (told - began) / 1e6;
                completion[Math.max(0, round)] = (double) (System.nanoTime() - told) / 1e6;
                editor.diagnostics(any -> true);
            }
        }
        Arrays.sort(diagnostics);
        Arrays.sort(completion);
        System.out.printf(
                Locale.ROOT,
                "%s: %.0f, %.0f; %.0f, %.0f%n",
                name,
                diagnostics[ROUNDS / 2],
                diagnostics[ROUNDS * 95 / 100],
                completion[ROUNDS / 2],
                completion[ROUNDS * 95 / 100]);
    }
}
