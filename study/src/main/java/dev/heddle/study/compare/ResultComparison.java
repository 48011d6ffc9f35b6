package dev.heddle.study.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.metric.SampleMean;
import dev.heddle.rule.Plural;
import dev.heddle.run.PointSummary;
import dev.heddle.study.StudyResults;
import dev.heddle.study.text.TextStyle;
import dev.heddle.study.text.TextTable;
import dev.heddle.value.CsvRows;
import dev.heddle.value.Json;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The metrics that differ between two sets of results. Points are paired by their study and their swept params. A change
 * is <em>past</em> if it exceeds the tolerance and, where both points have several seeds, chance cannot explain it. That is
 * Welch's test with Bonferroni's correction, so that all tests together raise a false alarm in under 5% of comparisons.
 */
public final class ResultComparison {
    private static final double FALSE_ALARMS = 0.05;

    /** The figures that one run measures closely enough to be judged without an interval. Extremes and counts are not. */
    private static final Pattern STEADY = Pattern.compile(
            "(.*\\.)?((network_)?latency\\.mean|round_trip\\.mean|hops\\.mean|queue\\.mean|accepted|throughput|time|\\w+_bandwidth|saturation)|(cost|power|energy)\\..*|racks");

    private final double tolerance;
    private final List<Pair> pairs = new ArrayList<>();
    private final List<Difference> differences = new ArrayList<>();
    private final long judged;

    private record Pair(String study, String point, PointSummary old, PointSummary now) {
        boolean hasIntervals(String metric) {
            return old.estimate(metric).count() > 1 && now.estimate(metric).count() > 1;
        }

        Stream<String> judgedMetrics() {
            return old.metrics().stream()
                    .filter(now.metrics()::contains)
                    .filter(metric -> old.isLayout()
                            || hasIntervals(metric)
                            || STEADY.matcher(metric).matches());
        }
    }

    /**
     * A metric that has changed by more than the tolerance, or a point whose status or presence has.
     *
     * @param change as a share of the old value; NaN unless both are numbers
     */
    public record Difference(
            String study, String point, String metric, String old, String now, double change, boolean isPast) {}

    /** The tolerance is a share of the old value. */
    public ResultComparison(List<StudyResults> old, List<StudyResults> now, double tolerance) {
        this.tolerance = tolerance;
        Stream.concat(old.stream(), now.stream())
                .map(StudyResults::name)
                .distinct()
                .forEach(name -> pair(name, find(old, name), find(now, name)));
        judged = pairs.stream().flatMap(Pair::judgedMetrics).count();
        long tests = pairs.stream()
                .flatMap(pair -> pair.judgedMetrics().filter(pair::hasIntervals))
                .count();
        for (Pair pair : pairs) {
            if (pair.old().status() != pair.now().status()) {
                differences.add(new Difference(
                        pair.study(),
                        pair.point(),
                        "status",
                        pair.old().status().toString(),
                        pair.now().status().toString(),
                        Double.NaN,
                        true));
            }
            pair.judgedMetrics().forEach(metric -> compare(pair, metric, FALSE_ALARMS / (double) Math.max(1, tests)));
        }
    }

    private static Optional<StudyResults> find(List<StudyResults> studies, String name) {
        return studies.stream().filter(study -> study.name().equals(name)).findFirst();
    }

    private void pair(String study, Optional<StudyResults> old, Optional<StudyResults> now) {
        List<String> swept = Stream.concat(old.stream(), now.stream())
                .flatMap(results -> results.swept().stream())
                .distinct()
                .toList();
        Map<String, PointSummary> before = byLabel(old, swept);
        Map<String, PointSummary> after = byLabel(now, swept);
        Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .forEach(point -> {
                    PointSummary one = before.get(point);
                    PointSummary other = after.get(point);
                    if (one != null && other != null) {
                        pairs.add(new Pair(study, point, one, other));
                    } else {
                        differences.add(new Difference(
                                study,
                                point,
                                "status",
                                one == null ? "missing" : one.status().toString(),
                                other == null ? "missing" : other.status().toString(),
                                Double.NaN,
                                true));
                    }
                });
    }

    /** A sweep may come to the same values twice. */
    private static Map<String, PointSummary> byLabel(Optional<StudyResults> study, List<String> swept) {
        Map<String, PointSummary> points = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        for (PointSummary point : study.map(StudyResults::points).orElse(List.of())) {
            String label = swept.stream()
                    .map(param -> param + " = " + StudyResults.value(point, param))
                    .collect(Collectors.joining(", "));
            int time = seen.merge(label, 1, Integer::sum);
            points.put(time == 1 ? label : label + " (" + time + ")", point);
        }
        return points;
    }

    private void compare(Pair pair, String metric, double level) {
        SampleMean old = pair.old().estimate(metric);
        SampleMean now = pair.now().estimate(metric);
        double change = now.mean() - old.mean();
        if (Math.abs(change) > tolerance * Math.abs(old.mean()) || (old.count() == 0) != (now.count() == 0)) {
            differences.add(new Difference(
                    pair.study(),
                    pair.point(),
                    metric,
                    figure(old),
                    figure(now),
                    change / Math.abs(old.mean()),
                    pair.hasIntervals(metric)
                            ? chance(old, now) < level
                            : !(Math.abs(change / old.mean()) < countingNoise(pair, metric))));
        }
    }

    /** Four standard errors of a rate that counts packets, as a share of it; NaN for any other metric. */
    private static double countingNoise(Pair pair, String metric) {
        String packets = metric.replaceFirst("(accepted|throughput)$", "packets.delivered");
        return packets.equals(metric)
                ? Double.NaN
                : 4 * Math.sqrt(1 / pair.old().mean(packets) + 1 / pair.now().mean(packets));
    }

    /** Of so large a difference between two samples that have the same mean. */
    private static double chance(SampleMean one, SampleMean other) {
        double first = one.deviation() * one.deviation() / one.count();
        double second = other.deviation() * other.deviation() / other.count();
        if (first + second == 0) {
            return 0;
        }
        double freedom = (first + second)
                * (first + second)
                / (first * first / (one.count() - 1) + second * second / (other.count() - 1));
        return 2
                * TDistribution.of(freedom)
                        .survivalProbability(Math.abs(one.mean() - other.mean()) / Math.sqrt(first + second));
    }

    private static String figure(SampleMean estimate) {
        DoubleFunction<String> digits =
                value -> CsvRows.number(BigDecimal.valueOf(value).round(new MathContext(5)));
        return estimate.count() == 0
                ? "-"
                : digits.apply(estimate.mean())
                        + (estimate.count() > 1
                                ? " ± "
                                        + CsvRows.number(BigDecimal.valueOf(estimate.ci95())
                                                .round(new MathContext(2)))
                                : "");
    }

    public boolean fails() {
        return differences.stream().anyMatch(Difference::isPast);
    }

    /** Lists the differences that are past, and counts the others. */
    public String toText(TextStyle style) {
        List<Difference> past = differences.stream().filter(Difference::isPast).toList();
        TextTable table = new TextTable();
        table.words("study", past.stream().map(Difference::study).toList());
        if (past.stream().anyMatch(one -> !one.point().isEmpty())) {
            table.words("point", past.stream().map(Difference::point).toList());
        }
        table.words("metric", past.stream().map(Difference::metric).toList());
        table.figures("old", past.stream().map(Difference::old).toList());
        table.figures("new", past.stream().map(Difference::now).toList());
        table.figures(
                "change",
                past.stream()
                        .map(one -> Double.isFinite(one.change())
                                ? String.format(Locale.ROOT, "%+.1f%%", 100 * one.change())
                                : "")
                        .toList());
        boolean isSingle = pairs.stream()
                .anyMatch(pair -> !pair.old().isLayout()
                        && Math.min(pair.old().runs(), pair.now().runs()) == 1);
        if (pairs.isEmpty()) {
            return table.render(style)
                    + "\nNothing was compared, since no point has the same study and params on both sides.\n";
        }
        return (past.isEmpty() ? "" : table.render(style) + "\n")
                + "%s at %s: %s past the tolerance of %s%s\n"
                        .formatted(
                                Plural.of(judged, "figure"),
                                Plural.of(pairs.size(), "point"),
                                past.isEmpty() ? style.good("none") : style.bad(Integer.toString(past.size())),
                                Quantity.of(tolerance, Unit.NONE).in(Unit.PERCENT),
                                differences.size() == past.size()
                                        ? ""
                                        : "; chance can explain " + (differences.size() - past.size()) + " more")
                + (isSingle
                        ? "Points with one seed have no intervals, so only their means were judged. Add `repeat` to judge the rest.\n"
                        : "");
    }

    public String toJson() {
        ObjectNode json = Configuration.versionedJson().put("tolerance", tolerance);
        ArrayNode list = json.putArray("differences");
        differences.forEach(one -> list.addObject()
                .put("study", one.study())
                .put("point", one.point())
                .put("metric", one.metric())
                .put("old", one.old())
                .put("new", one.now())
                .put("change", Double.isFinite(one.change()) ? one.change() : null)
                .put("past", one.isPast()));
        return Json.write(json);
    }
}
