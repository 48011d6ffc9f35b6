package dev.heddle.study.report;

import com.google.common.collect.Lists;
import dev.heddle.configuration.SaturationGoal;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import dev.heddle.study.StudyResults;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Metrics across the points of a study: curves along a numeric param, and bars where there is none. */
final class SweepCharts {
    static final String LOAD = "offered load (share of link rate)";
    static final String ACCEPTED = "accepted (share of link rate)";
    private static final Pattern AMOUNT = Pattern.compile("(-?\\d+(?:\\.\\d+)?) ?(\\D*)");
    private static final double LEAST_LOAD_RANGE = 1.2;
    private static final int MOST_BARS = 20;

    private final StudyResults study;
    private final Optional<String> along;

    SweepCharts(StudyResults study) {
        this.study = study;
        along = study.swept().stream()
                .filter(this::isNumeric)
                .max(Comparator.comparing(this::changesLoad)
                        .thenComparing(param -> values(param).count()));
    }

    private Stream<String> values(String param) {
        return study.points().stream()
                .map(point -> StudyResults.value(point, param))
                .distinct();
    }

    /** All its values are numbers with one unit. */
    private boolean isNumeric(String param) {
        return values(param).allMatch(AMOUNT.asMatchPredicate())
                && values(param).map(SweepCharts::unit).distinct().count() == 1;
    }

    private static String unit(String amount) {
        return AMOUNT.matcher(amount).replaceFirst("$2");
    }

    private static double number(String amount) {
        return Double.parseDouble(AMOUNT.matcher(amount).replaceFirst("$1"));
    }

    private boolean changesLoad(String param) {
        DoubleSummaryStatistics loads = study.points().stream()
                .collect(Collectors.groupingBy(
                        point -> StudyResults.value(point, param),
                        Collectors.averagingDouble(point -> point.mean("offered"))))
                .values()
                .stream()
                .mapToDouble(load -> load)
                .summaryStatistics();
        return loads.getMax() > LEAST_LOAD_RANGE * loads.getMin() && !searches();
    }

    private boolean searches() {
        return study.points().get(0).metrics().contains(SaturationGoal.SUSTAINED.name());
    }

    List<Chart> ofExperiment() {
        String time = " (" + study.timeUnit() + ")";
        return searches()
                ? List.of(chart("Highest sustained load", SaturationGoal.SUSTAINED.name(), LOAD, List.of("")))
                : List.of(
                        chart("Mean latency", "latency.mean", "mean latency" + time, study.traffics()),
                        chart("Throughput", "accepted", ACCEPTED, study.traffics()));
    }

    List<Chart> ofQueue() {
        return List.of(
                chart("Queue length", "queue.mean", "mean length (packets)", List.of("")),
                chart("Blocking", "blocking", "blocked (share of packets)", List.of("")),
                chart("Cost of borrowing", "borrows", "lanes taken (per unit of time)", List.of("")));
    }

    /** Nothing unless some lane was borrowed. */
    Optional<Chart> borrowing() {
        return Optional.of(chart("Cost of borrowing", "borrows", "lanes taken in the window (count)", List.of("")))
                .filter(any -> study.points().stream().anyMatch(point -> point.mean("borrows") > 0));
    }

    private Chart chart(String title, String metric, String axis, List<String> prefixes) {
        PointSummary first = study.points().get(0);
        String note = (first.runs() > 1 ? "Means over " + first.runs() + " seeds, with 95% intervals." : "")
                + (study.points().stream().anyMatch(point -> point.status() != RunStatus.OK)
                        ? " Pale or hollow: the run saturated or deadlocked."
                        : "");
        return along.map(param -> new Chart(
                        title + " against " + (changesLoad(param) ? "load" : param),
                        note,
                        prefixes.stream()
                                .flatMap(prefix ->
                                        curves(param, prefix, metric, axis).paged())
                                .toList()))
                .orElseGet(() -> new Chart(
                        title,
                        note,
                        prefixes.stream()
                                .flatMap(prefix -> bars(prefix, metric, axis, prefixes))
                                .toList()));
    }

    private Plot curves(String param, String prefix, String metric, String axis) {
        boolean byLoad = changesLoad(param);
        List<String> others =
                study.swept().stream().filter(other -> !other.equals(param)).toList();
        Map<String, List<Plot.Dot>> dots = new LinkedHashMap<>();
        for (PointSummary point : study.points()) {
            double x = byLoad ? point.mean("offered") : number(StudyResults.value(point, param));
            dots.computeIfAbsent(
                            others.isEmpty() ? study.name() : study.label(point, others), name -> new ArrayList<>())
                    .add(Plot.Dot.of(x, point, prefix + metric));
        }
        List<Plot.Line> lines = dots.entrySet().stream()
                .map(line -> new Plot.Line(
                        line.getKey(),
                        line.getValue().stream()
                                .sorted(Comparator.comparingDouble(Plot.Dot::x))
                                .toList()))
                .toList();
        String unit = unit(StudyResults.value(study.points().get(0), param));
        return new Plot(
                prefix.isEmpty() && study.traffics().size() == 1 ? "" : traffic(prefix),
                Plot.Kind.CURVE,
                Plot.Axis.linear(byLoad ? LOAD : param + (unit.isEmpty() ? "" : " (" + unit + ")")),
                Plot.Axis.fitting(axis, lines, Plot.Dot::y),
                lines,
                List.of());
    }

    private static String traffic(String prefix) {
        return prefix.isEmpty() ? "all traffic" : StudyResults.owner(prefix);
    }

    /** For all of several traffics, a group of bars for each, so that the points stand side by side. */
    private Stream<Chart.View> bars(String subject, String metric, String axis, List<String> prefixes) {
        List<String> shown =
                subject.isEmpty() && prefixes.size() > 1 ? prefixes.subList(1, prefixes.size()) : List.of(subject);
        String label = shown.size() > 1 ? "each traffic" : traffic(subject);
        List<List<PointSummary>> pages = Lists.partition(study.points(), Math.max(1, MOST_BARS / shown.size()));
        List<Chart.View> views = new ArrayList<>();
        for (List<PointSummary> page : pages) {
            List<String> rows = new ArrayList<>();
            List<Plot.Line> lines = new ArrayList<>();
            for (String prefix : shown) {
                lines.add(new Plot.Line(
                        traffic(prefix),
                        IntStream.range(0, page.size())
                                .mapToObj(i -> Plot.Dot.of(rows.size() + i, page.get(i), prefix + metric))
                                .toList()));
                page.forEach(point -> rows.add(study.swept().isEmpty() ? traffic(prefix) : study.label(point)));
            }
            views.add(new Plot(
                    label + (pages.size() == 1 ? "" : ": from " + study.label(page.get(0))),
                    Plot.Kind.BARS,
                    new Plot.Axis("", false, rows),
                    Plot.Axis.linear(axis),
                    lines,
                    List.of()));
        }
        return views.stream();
    }
}
