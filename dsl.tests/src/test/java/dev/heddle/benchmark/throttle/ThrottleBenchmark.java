package dev.heddle.benchmark.throttle;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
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

        scores.forEach((throttle, all) -> System.out.printf(
                "| `%s` | %s | %d, %d | %s | %s | %s |%n",
                throttle,
                summary(all, ThrottleScore::ofPeak, false),
                count(all, score -> score.ofPeak() >= 0.8),
                count(all, score -> score.ofPeak() >= 0.9),
                summary(all, ThrottleScore::ofUnthrottled, false) + " ("
                        + count(all, score -> score.ofUnthrottled() >= 0.95) + ")",
                summary(all, ThrottleScore::addedLatency, true) + " ("
                        + count(all, score -> score.addedLatency() <= 0.05) + ")",
                summary(all, ThrottleScore::slowestSource, false) + " ("
                        + count(all, score -> score.slowestSource() >= 0.25) + ")"));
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

    private static long count(List<ThrottleScore> scores, Predicate<ThrottleScore> holds) {
        return scores.stream().filter(holds).count();
    }

    /** The worst case and the median. */
    private static String summary(
            List<ThrottleScore> scores, ToDoubleFunction<ThrottleScore> figure, boolean moreIsWorse) {
        double[] sorted = scores.stream().mapToDouble(figure).sorted().toArray();
        return String.format(
                Locale.ROOT,
                "%.0f%%, %.0f%%",
                100 * sorted[moreIsWorse ? sorted.length - 1 : 0],
                100 * sorted[sorted.length / 2]);
    }
}
