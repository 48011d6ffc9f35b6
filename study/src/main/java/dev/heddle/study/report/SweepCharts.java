package dev.heddle.study.report;

import com.google.common.collect.Lists;
import dev.heddle.configuration.SaturationGoal;
import dev.heddle.metric.job.JobMetrics;
import dev.heddle.rule.Plural;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import dev.heddle.study.StudyResults;
import dev.heddle.study.folder.MissingRun;
import dev.heddle.value.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Metrics across the points of a study: curves along a numeric param, and bars where there is none. */
final class SweepCharts {
    static final String LOAD = "offered load (share of link rate)";
    static final String ACCEPTED = "accepted (share of link rate)";

    private static final int MOST_BARS = 20;

    private final StudyResults study;
    private final List<MissingRun> missing;
    private final Optional<SweepAxis> sweepAxis;

    /** What a chart plots: a metric times a factor, which brings it to the unit in the title of the axis. */
    private record Figure(String metric, String axis, double factor) {
        Plot.Dot dot(double x, PointSummary point, String prefix) {
            return Plot.Dot.of(x, point, prefix + metric).scaled(factor);
        }
    }

    SweepCharts(StudyResults study, List<MissingRun> missing) {
        this.study = study;
        this.missing = missing;
        sweepAxis = SweepAxis.of(study, missing);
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

    List<Chart> ofJobs() {
        boolean inCycles = study.timeUnit().equals(Unit.CYCLES.symbol());
        return List.of(
                chart(
                        "Job time",
                        JobMetrics.TIME.name(),
                        "time of an iteration (" + study.timeUnit() + ")",
                        study.jobs()),
                chart(
                        "Bus bandwidth",
                        new Figure(
                                JobMetrics.BUS_BANDWIDTH,
                                "bus bandwidth (" + (inCycles ? "flits/cycle" : "GB/s") + ")",
                                inCycles ? 1 : 1.0 / Byte.SIZE),
                        study.jobs()));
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
        return chart(title, new Figure(metric, axis, 1), prefixes);
    }

    private Chart chart(String title, Figure figure, List<String> prefixes) {
        boolean uneven = study.points().stream().anyMatch(point -> point.runs() < study.mostRuns());
        String note = (study.mostRuns() > 1
                        ? "Means over " + (uneven ? "up to " : "") + study.mostRuns() + " seeds, with 95% intervals."
                        : "")
                + (study.points().stream().anyMatch(point -> point.status() != RunStatus.OK)
                        ? " Pale or hollow: the run saturated or deadlocked."
                        : "")
                + (missing.isEmpty() ? "" : " " + Plural.of(missing.size(), "run") + " of this study did not finish.");
        return sweepAxis
                .map(along -> new Chart(
                        title + " against " + along.name(),
                        note,
                        prefixes.stream()
                                .flatMap(prefix -> curves(along, prefix, figure).paged())
                                .toList()))
                .orElseGet(() -> new Chart(
                        title,
                        note,
                        prefixes.stream()
                                .flatMap(prefix -> bars(prefix, figure, prefixes))
                                .toList()));
    }

    private Plot curves(SweepAxis along, String prefix, Figure figure) {
        List<String> others = study.swept().stream()
                .filter(other -> !other.equals(along.param()))
                .toList();
        Map<String, List<Plot.Dot>> dots = new LinkedHashMap<>();
        for (PointSummary point : study.points()) {

            dots.computeIfAbsent(
                            others.isEmpty() ? study.name() : study.label(point, others), name -> new ArrayList<>())
                    .add(figure.dot(along.position(point), point, prefix));
        }
        List<Plot.Line> lines = dots.entrySet().stream()
                .map(line -> new Plot.Line(
                        line.getKey(),
                        line.getValue().stream()
                                .sorted(Comparator.comparingDouble(Plot.Dot::x))
                                .toList()))
                .toList();

        return new Plot(
                prefix.isEmpty() && study.traffics().size() == 1 ? "" : traffic(prefix),
                Plot.Kind.CURVE,
                along.axis(lines),
                figure.metric().equals(JobMetrics.BUS_BANDWIDTH)
                        ? Plot.Axis.linear(figure.axis())
                        : Plot.Axis.fitting(figure.axis(), lines, Plot.Dot::y),
                lines,
                gaps(along));
    }

    /** A point that deadlocked or is missing may have no dot, so its place is marked. */
    private List<Plot.Mark> gaps(SweepAxis along) {
        return Stream.concat(
                        study.points().stream()
                                .filter(point -> point.status() == RunStatus.DEADLOCK)
                                .map(point -> new Plot.Mark(along.position(point), "deadlock")),
                        missing.stream()
                                .flatMap(run -> Stream.ofNullable(run.params().get(along.param())))
                                .map(value -> new Plot.Mark(along.position(value), "run missing")))
                .distinct()
                .toList();
    }

    private static String traffic(String prefix) {
        return prefix.isEmpty() ? "all traffic" : StudyResults.owner(prefix);
    }

    /** For all of several traffics, a group of bars for each, so that the points stand side by side. */
    private Stream<Chart.View> bars(String subject, Figure figure, List<String> prefixes) {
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
                                .mapToObj(i -> figure.dot(rows.size() + i, page.get(i), prefix))
                                .toList()));
                page.forEach(point -> rows.add((study.swept().isEmpty() ? traffic(prefix) : study.label(point))
                        + (point.status() == RunStatus.DEADLOCK ? " (deadlock)" : "")));
            }
            views.add(new Plot(
                    label + (pages.size() == 1 ? "" : ": from " + study.label(page.get(0))),
                    Plot.Kind.BARS,
                    new Plot.Axis("", false, rows),
                    Plot.Axis.linear(figure.axis()),
                    lines,
                    List.of()));
        }
        // A flow engine's run has no latencies, and only a job of one collective has a bandwidth.
        return study.jobs().isEmpty()
                ? views.stream()
                : views.stream().filter(view -> !((Plot) view).lines().isEmpty());
    }
}
