package dev.heddle.benchmark.throttle;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Scores each throttle, with its defaults, on cases that no constant was chosen on, and prints each case and then the table
 * of the manual. Two arguments give another first and last case. The manual has the command.
 */
public final class ThrottleBenchmark {
    private static final List<String> THROTTLES = List.of("none", "probabilistic", "fault_following", "self_tuning");
    private static final int FIRST_CASE = 101;
    private static final int LAST_CASE = 145;

    private ThrottleBenchmark() {}

    public static void main(String[] arguments) {

        Map<String, List<ThrottleScore>> scores = new LinkedHashMap<>();
        int first = arguments.length > 0 ? Integer.parseInt(arguments[0]) : FIRST_CASE;
        int last = arguments.length > 0 ? Integer.parseInt(arguments[1]) : LAST_CASE;
        System.out.println("Each throttle: of the peak, of no throttle, added latency, slowest source");
        IntStream.rangeClosed(first, last).mapToObj(ThrottleCase::draw).forEach(drawn -> score(drawn, scores));

        printFigure("Share of the peak", scores, ThrottleScore::ofPeak, false, 0.8, 0.9);
        printFigure("Share of no throttle", scores, ThrottleScore::ofUnthrottled, false, 0.95);
        printFigure("Added latency", scores, ThrottleScore::addedLatency, true, 0.05);
        printFigure("Slowest source", scores, ThrottleScore::slowestSource, false, 0.25);
    }

    private static void score(ThrottleCase drawn, Map<String, List<ThrottleScore>> scores) {
        List<Double> loads = drawn.loads();
        List<JsonNode> unthrottled = drawn.run("none", loads);
        StringBuilder line = new StringBuilder(drawn.seed() + ": " + drawn.label());
        for (String throttle : THROTTLES) {
            ThrottleScore score =
                    ThrottleScore.of(throttle.equals("none") ? unthrottled : drawn.run(throttle, loads), unthrottled);
            scores.computeIfAbsent(throttle, first -> new ArrayList<>()).add(score);
            line.append(String.format(
                    Locale.ROOT,
                    " | %.2f %.2f %+.2f %.2f",
                    score.ofPeak(),
                    score.ofUnthrottled(),
                    score.addedLatency(),
                    score.slowestSource()));
        }
        System.out.println(line);
    }

    private static void printFigure(
            String name,
            Map<String, List<ThrottleScore>> scores,
            ToDoubleFunction<ThrottleScore> figure,
            boolean moreIsWorse,
            double... bounds) {
        List<double[]> columns = scores.values().stream()
                .map(all -> all.stream().mapToDouble(figure).sorted().toArray())
                .toList();
        printRow(name + " | Worst", columns, sorted -> percent(sorted[moreIsWorse ? sorted.length - 1 : 0]));
        printRow("| Median", columns, sorted -> percent(sorted[sorted.length / 2]));
        for (double bound : bounds) {
            printRow(
                    "| Cases of at " + (moreIsWorse ? "most " : "least ") + percent(bound),
                    columns,
                    sorted -> ""
                            + DoubleStream.of(sorted)
                                    .filter(value -> moreIsWorse ? value <= bound : value >= bound)
                                    .count());
        }
    }

    private static void printRow(String label, List<double[]> columns, Function<double[], String> cell) {
        System.out.println(columns.stream().map(cell).collect(Collectors.joining(" | ", "| " + label + " | ", " |")));
    }

    private static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
