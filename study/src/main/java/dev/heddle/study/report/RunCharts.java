package dev.heddle.study.report;

import dev.heddle.metric.BoundedSeries;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.metric.MetricValues;
import dev.heddle.run.RunResult;
import dev.heddle.study.StudyResults;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The curves within single runs of an experiment: over percentiles, over time, and over a search's probes. */
final class RunCharts {
    private final StudyResults study;
    private final String time;
    private final List<Shown> runs;

    private record Shown(String label, RunResult result) {}

    RunCharts(StudyResults study) {
        this.study = study;
        time = " (" + study.timeUnit() + ")";
        runs = Chart.sample(study).stream()
                .map(point -> new Shown(study.label(point), study.firstRun(point)))
                .toList();
    }

    List<Chart> all() {
        Plot.Axis clock = Plot.Axis.linear("time" + time);
        String latency = "mean latency" + time;
        String faults = runs.stream().anyMatch(run -> !run.result().faults().isEmpty())
                ? "Dashed lines mark faults and repairs."
                : "";
        Function<String, Function<RunResult, List<BoundedSeries.Point>>> series =
                name -> run -> run.curves(MetricValues.Curves.SERIES).getOrDefault(name, List.of());
        return List.of(
                chart(
                        "Probes of the search",
                        "Latency at each load that was tried.",
                        overlay(
                                Plot.Kind.CURVE,
                                Plot.Axis.linear(SweepCharts.LOAD),
                                latency,
                                run -> run.curves(MetricValues.Curves.SEARCH).getOrDefault("latency.mean", List.of()))),
                distribution(),
                chart(
                        "Throughput over time",
                        faults,
                        overlay(Plot.Kind.TRACE, clock, SweepCharts.ACCEPTED, series.apply("accepted"))),
                chart(
                        "Latency over time",
                        faults,
                        overlay(Plot.Kind.TRACE, clock, latency, series.apply("latency.mean"))),
                chart(
                        "Latency in the network over time",
                        "Without the wait at the source.",
                        overlay(Plot.Kind.TRACE, clock, latency, series.apply("network_latency.mean"))),
                chart(
                        "Lane shares over time",
                        "Each lane's share of the bytes that arrived.",
                        runs.stream()
                                .flatMap(run -> new Plot(
                                                run.label(),
                                                Plot.Kind.TRACE,
                                                clock,
                                                Plot.Axis.linear("share of bytes (0 to 1)"),
                                                lines(
                                                        run,
                                                        MetricValues.Curves.SERIES,
                                                        MetricPrefixes.LANE + "\\w+\\.",
                                                        "share"),
                                                marks(run.result()))
                                        .paged())),
                chart("Thresholds over time", "The lowest threshold of any port.", thresholds(clock)));
    }

    private Chart chart(String title, String note, Stream<Chart.View> views) {
        return new Chart(title, note + Chart.sampleNote(study), views.toList());
    }

    /** A line for each run; runs with other faults get another view. */
    private Stream<Chart.View> overlay(
            Plot.Kind kind, Plot.Axis x, String y, Function<RunResult, List<BoundedSeries.Point>> curve) {
        Map<List<Plot.Mark>, List<Plot.Line>> byFaults = runs.stream()
                .collect(Collectors.groupingBy(
                        run -> kind == Plot.Kind.TRACE ? marks(run.result()) : List.of(),
                        LinkedHashMap::new,
                        Collectors.mapping(
                                run -> Plot.Line.of(run.label(), curve.apply(run.result())), Collectors.toList())));
        return byFaults.entrySet().stream()
                .flatMap(group -> new Plot(
                                byFaults.size() == 1
                                        ? ""
                                        : group.getValue().get(0).name(),
                                kind,
                                x,
                                y.equals(SweepCharts.ACCEPTED)
                                        ? Plot.Axis.linear(y)
                                        : Plot.Axis.fitting(y, group.getValue(), Plot.Dot::y),
                                group.getValue(),
                                group.getKey())
                        .paged());
    }

    private static List<Plot.Mark> marks(RunResult run) {
        return run.faults().stream()
                .map(fault -> new Plot.Mark(fault.time(), fault.event()))
                .toList();
    }

    /** A line for each owner of a curve of that name. */
    private static List<Plot.Line> lines(Shown run, MetricValues.Curves kind, String prefix, String name) {
        return run.result().curves(kind).entrySet().stream()
                .filter(curve -> curve.getKey().matches(prefix + name))
                .map(curve -> Plot.Line.of(
                        StudyResults.owner(
                                curve.getKey().substring(0, curve.getKey().length() - name.length())),
                        curve.getValue()))
                .toList();
    }

    /** A threshold holds until it changes, so each line is carried to the end of its run. */
    private Stream<Chart.View> thresholds(Plot.Axis clock) {
        List<Plot.Line> lines = runs.stream()
                .flatMap(run ->
                        lines(run, MetricValues.Curves.SERIES, MetricPrefixes.LANE + "\\w+\\.", "threshold").stream()
                                .map(line -> new Plot.Line(
                                        line.name() + ", " + run.label(),
                                        Stream.concat(
                                                        line.dots().stream(),
                                                        Stream.of(new Plot.Dot(
                                                                run.result()
                                                                        .metrics()
                                                                        .getOrDefault("duration", Double.NaN),
                                                                line.dots()
                                                                        .get(line.dots()
                                                                                        .size()
                                                                                - 1)
                                                                        .y(),
                                                                0,
                                                                "")))
                                                .toList())))
                .toList();
        return new Plot("", Plot.Kind.STEPS, clock, Plot.Axis.linear("threshold (packets)"), lines, List.of()).paged();
    }

    /** Of each level or else each traffic; where there is one of neither, the runs share a view. */
    private Chart distribution() {
        for (String owner : List.of("level", "traffic")) {
            Function<Shown, List<Plot.Line>> owners = run -> lines(
                    run,
                    MetricValues.Curves.DISTRIBUTIONS,
                    (owner.equals("level") ? MetricPrefixes.LEVEL : "") + "\\w+\\.",
                    "latency");
            if (runs.stream().anyMatch(run -> !owners.apply(run).isEmpty())) {
                return chart(
                        "Latency distribution per " + owner,
                        "",
                        runs.stream().flatMap(run -> byPercentile(run.label(), owners.apply(run))));
            }
        }
        return chart(
                "Latency distribution",
                "",
                byPercentile(
                        "",
                        runs.stream()
                                .map(run -> Plot.Line.of(
                                        run.label(),
                                        run.result()
                                                .curves(MetricValues.Curves.DISTRIBUTIONS)
                                                .getOrDefault("latency", List.of())))
                                .toList()));
    }

    /** The percentiles stand evenly spaced, which gives the tail its room. */
    private Stream<Chart.View> byPercentile(String label, List<Plot.Line> lines) {
        List<Double> percents = lines.stream()
                .flatMap(line -> line.dots().stream())
                .map(Plot.Dot::x)
                .distinct()
                .sorted()
                .toList();
        return new Plot(
                        label,
                        Plot.Kind.CURVE,
                        new Plot.Axis(
                                "percentile (%)",
                                false,
                                percents.stream()
                                        .map(percent -> percent.toString().replaceFirst("\\.0$", ""))
                                        .toList()),
                        Plot.Axis.fitting("latency" + time, lines, Plot.Dot::y),
                        lines.stream()
                                .map(line -> new Plot.Line(
                                        line.name(),
                                        line.dots().stream()
                                                .map(dot -> new Plot.Dot(percents.indexOf(dot.x()), dot.y(), 0, ""))
                                                .toList()))
                                .toList(),
                        List.of())
                .paged();
    }
}
