package dev.heddle.study.text;

import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.Metric;
import dev.heddle.metric.SampleMean;
import dev.heddle.metric.job.JobMetrics;
import dev.heddle.metric.job.JobReport;
import dev.heddle.run.PointSummary;
import dev.heddle.study.StudyResults;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The jobs of a study for a person: how long each took at each point, and then why. */
final class JobTables {
    private static final List<Unit> TIME_UNITS =
            List.of(Unit.SECONDS, Unit.MILLISECONDS, Unit.MICROSECONDS, Unit.NANOSECONDS);

    private final StudyResults study;
    private final TextStyle style;
    private final List<Row> rows = new ArrayList<>();

    /** The report is of the point's first seed. */
    private record Row(PointSummary point, JobReport report, boolean first) {
        SampleMean estimate(String metric) {
            return point.estimate(report.job() + "." + metric);
        }
    }

    JobTables(StudyResults study, TextStyle style) {
        this.study = study;
        this.style = style;
        for (PointSummary point : study.points()) {
            List<JobReport> jobs = study.firstRun(point).jobs();
            IntStream.range(0, jobs.size()).forEach(i -> rows.add(new Row(point, jobs.get(i), i == 0)));
        }
    }

    String render() {
        return times().render(style) + "\n" + causes().render(style);
    }

    private TextTable times() {
        TextTable table = coordinates();
        table.numbers("ranks", rows, row -> row.report().ranks());
        boolean inCycles = study.timeUnit().equals(Unit.CYCLES.symbol());
        Unit unit = inCycles
                ? Unit.CYCLES
                : timeUnit(rows.stream()
                        .mapToDouble(row -> row.estimate(JobMetrics.TIME.name()).mean()));
        for (Metric time : List.of(JobMetrics.TIME, JobMetrics.LEAST_TIME)) {
            column(table, time.name(), unit.symbol(), inCycles ? 1 : factor(Unit.NANOSECONDS, unit));
        }
        for (String bandwidth : List.of(JobMetrics.ALGORITHM_BANDWIDTH, JobMetrics.BUS_BANDWIDTH)) {
            column(
                    table,
                    bandwidth,
                    inCycles ? "flits/cycle" : "GB/s",
                    inCycles ? 1 : factor(Unit.GIGABITS_PER_SECOND, Unit.GIGABYTES_PER_SECOND));
        }
        if (rows.stream().anyMatch(row -> row.estimate(JobMetrics.RESENT.name()).mean() > 0)) {
            table.estimates(
                    JobMetrics.RESENT.name(),
                    rows.stream()
                            .map(row -> row.estimate(JobMetrics.RESENT.name()))
                            .toList());
        }
        table.words("status", firstRows(point -> point.status().toString()), style::ofStatus);
        return table;
    }

    /** The largest in which the shortest of some times is at least 1. */
    static Unit timeUnit(DoubleStream nanoseconds) {
        double shortest = nanoseconds.filter(time -> time > 0).min().orElse(0);
        return TIME_UNITS.stream()
                .filter(unit -> shortest * factor(Unit.NANOSECONDS, unit) >= 1)
                .findFirst()
                .orElse(Unit.NANOSECONDS);
    }

    static double factor(Unit from, Unit to) {
        return Quantity.of(1, from).in(to).amount().doubleValue();
    }

    /** One without any value is left out. */
    private void column(TextTable table, String metric, String unit, double factor) {
        if (rows.stream().anyMatch(row -> row.estimate(metric).count() > 0)) {
            table.estimates(
                    metric + " (" + unit + ")",
                    rows.stream().map(row -> row.estimate(metric)).toList(),
                    factor);
        }
    }

    private TextTable causes() {
        TextTable table = coordinates();
        table.words("busiest link", cells(job -> job.busiestLink().map(LinkUtilisation.BusyLink::name)));
        table.figures("busy", cells(job -> job.busiestLink().map(link -> Math.round(100 * link.utilisation()) + "%")));
        table.words("slowest rank", cells(job -> job.slowestRank().map(rank -> rank.rank() + " on " + rank.host())));
        return table;
    }

    private List<String> cells(Function<JobReport, Optional<String>> cell) {
        return rows.stream().map(row -> cell.apply(row.report()).orElse("-")).toList();
    }

    private TextTable coordinates() {
        TextTable table = new TextTable();
        study.swept().forEach(param -> table.words(param + " =", firstRows(point -> StudyResults.value(point, param))));
        table.words("job", rows.stream().map(row -> row.report().job()).toList());
        return table;
    }

    private List<String> firstRows(Function<PointSummary, String> cell) {
        return rows.stream()
                .map(row -> row.first() ? cell.apply(row.point()) : "")
                .toList();
    }
}
