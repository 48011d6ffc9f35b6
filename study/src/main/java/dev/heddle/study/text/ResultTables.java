package dev.heddle.study.text;

import static java.util.stream.Collectors.joining;

import dev.heddle.configuration.SaturationGoal;
import dev.heddle.metric.FaultReport;
import dev.heddle.metric.Metric;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.metric.SampleMean;
import dev.heddle.metric.energy.EnergyModel;
import dev.heddle.rule.Plural;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import dev.heddle.study.DesignChoice;
import dev.heddle.study.StudyResults;
import dev.heddle.value.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The results of one study for a person: a row per point, then what went wrong at any. */
public final class ResultTables {
    private static final List<String> SEARCH_COLUMNS =
            List.of("saturation", "saturation.above", "accepted", "throughput", "latency.mean", "utilisation.max");
    private static final List<String> TRAFFIC_COLUMNS = List.of(
            "offered",
            "accepted",
            "throughput",
            "latency.mean",
            "latency.ci95",
            "latency.p50",
            "latency.p99",
            "round_trip.mean",
            "hops.mean");

    private static final List<String> ENERGY_COLUMNS =
            EnergyModel.METRICS.stream().map(Metric::name).toList();
    private static final List<String> COLUMNS_IF_ANY = List.of("blocking", "packets.dropped", "completion");

    /** Where a throttle or a fault can move the wait to the sources, or starve some. */
    private static final List<String> CONTROLLED_COLUMNS = List.of(
            "offered", "accepted", "throughput", "latency.mean", "network_latency.mean", "fairness", "throttled.mean");

    private static final List<String> LANE_COLUMNS = List.of(
            "throughput",
            "latency.mean",
            "backlog.mean",
            "backlog.max",
            "threshold.mean",
            "borrows",
            "lanes_borrowed.mean");
    private static final List<String> QUEUE_COLUMNS =
            List.of("queue.mean", "queue.ci95", "queue.error", "blocking", "borrows", "lanes_borrowed.mean");
    private static final int MAX_FAULTS_SHOWN = 4;

    private final StudyResults study;
    private final List<PointSummary> points;
    private final TextStyle style;

    /** The metrics of one point that start with a prefix. */
    private record Row(PointSummary point, String prefix, boolean first) {
        SampleMean estimate(String metric) {
            return point.estimate(prefix + metric);
        }
    }

    private ResultTables(StudyResults study, TextStyle style) {
        this.study = study;
        this.points = study.points();
        this.style = style;
    }

    public static String of(List<StudyResults> studies, TextStyle style) {
        return studies.stream()
                .map(study -> new ResultTables(study, style).render())
                .collect(joining("\n"));
    }

    private String render() {
        StringBuilder text = new StringBuilder(heading());
        ResultNotes notes = new ResultNotes(study, style);
        if (study.isLayout()) {
            text.append(new LayoutTables(study, style)
                    .render(() -> coordinates(points.stream()
                            .map(point -> new Row(point, "", true))
                            .toList())));
        } else {
            text.append(
                    study.isQueue()
                            ? table("", List.of(""), QUEUE_COLUMNS, true)
                            : experimentTables() + notes.levels());
            DesignChoice.of(study)
                    .ifPresent(choice -> text.append(DesignTable.render(choice, study.timeUnit(), style)));
        }
        if (points.stream().anyMatch(point -> point.status() == RunStatus.SATURATED)) {
            text.append("  ")
                    .append(style.doubtful("saturated"))
                    .append(": more is offered than the fabric carries, so latency grows with the length of the run\n");
        }
        text.append(notes.busiestLinks()).append(notes.autoChoices()).append(notes.routingEngines());
        text.append(incidents(PointSummary.Incident.WARNING, 1, style.doubtful("warning"), warning -> warning));
        text.append(
                incidents(PointSummary.Incident.UNFINISHED, Integer.MAX_VALUE, style.bad("unfinished"), wait -> wait));
        IntStream.range(0, points.get(0).claims().size()).forEach(claim -> text.append(verdicts(claim)));
        return text
                + incidents(
                        PointSummary.Incident.DEADLOCK,
                        1,
                        style.bad("deadlock"),
                        cycle -> "each of these channels waits for the next, and the last for the first\n"
                                + cycle.indent(4).stripTrailing());
    }

    private String heading() {
        PointSummary first = points.get(0);
        String fixed = first.params().keySet().stream()
                .filter(param -> !study.swept().contains(param))
                .map(param -> param + " = " + StudyResults.value(first, param) + ", ")
                .collect(joining());
        long firstSeed =
                points.stream().mapToLong(PointSummary::firstSeed).min().orElseThrow();
        long lastSeed = points.stream().mapToLong(PointSummary::lastSeed).max().orElseThrow();
        String seeds = firstSeed == lastSeed
                ? "seed = " + firstSeed
                : (study.mostRuns() == 1 ? "" : "means ± 95% interval over ") + "seeds " + firstSeed + ".." + lastSeed;
        String times = study.isQueue()
                ? "time without unit"
                : "times in " + study.timeUnit()
                        + (study.timeUnit().equals(Unit.CYCLES.symbol()) ? "" : ", throughput in Gbps")
                        + (first.metrics().contains(ENERGY_COLUMNS.get(0)) ? ", energies in pJ" : "");
        return style.strong(study.name()) + " (" + fixed
                + (study.isLayout() ? "lengths in m, costs in $, power in W" : seeds + ", " + times) + ")\n";
    }

    private String experimentTables() {
        PointSummary first = points.get(0);
        List<String> columns = first.metrics().contains(SaturationGoal.SUSTAINED.name())
                ? SEARCH_COLUMNS
                : points.stream().anyMatch(ResultTables::isControlled) ? CONTROLLED_COLUMNS : TRAFFIC_COLUMNS;
        List<String> lanes = study.prefixes(MetricPrefixes.LANE + "\\w+\\.", "backlog.mean");
        boolean hasJobs = !study.jobs().isEmpty();
        List<String> tables = new ArrayList<>(hasJobs ? List.of(new JobTables(study, style).render()) : List.of());
        if (!hasJobs || study.traffics().size() > 1) {
            tables.add(table("traffic", study.traffics(), columns, !hasJobs));
        }
        if (first.metrics().contains(ENERGY_COLUMNS.get(0))) {
            tables.add(table("", List.of(""), ENERGY_COLUMNS, false));
        }
        if (!lanes.isEmpty()) {
            tables.add(table("lane", lanes, LANE_COLUMNS, false));
        }
        return String.join("\n", tables) + faultTable();
    }

    private static boolean isControlled(PointSummary point) {
        return point.mean("faults") > 0 || point.mean("throttled.mean") > 0;
    }

    /** A row for each fault at each point, unless there are many, or repeats. */
    private String faultTable() {
        List<PointSummary> faulty =
                points.stream().filter(point -> point.mean("faults") > 0).toList();
        if (faulty.isEmpty()) {
            return "";
        }
        if (faulty.stream().anyMatch(point -> point.mean("faults") > MAX_FAULTS_SHOWN || point.runs() > 1)) {
            return "\n"
                    + table(
                            "",
                            List.of(""),
                            FaultReport.METRICS.stream().map(Metric::name).toList(),
                            false);
        }
        List<Row> rows = new ArrayList<>();
        List<FaultReport> faults = new ArrayList<>();
        for (PointSummary point : faulty) {
            List<FaultReport> ofPoint = study.firstRun(point).faults();
            IntStream.range(0, ofPoint.size()).forEach(i -> rows.add(new Row(point, "", i == 0)));
            faults.addAll(ofPoint);
        }
        TextTable table = coordinates(rows);
        table.numbers("at", faults, FaultReport::time);
        table.words("event", faults.stream().map(FaultReport::event).toList());
        table.numbers("detection", faults, FaultReport::detection);
        table.numbers("recovery", faults, FaultReport::recovery);
        return "\n" + table.render(style);
    }

    private TextTable coordinates(List<Row> rows) {
        TextTable table = new TextTable();
        study.swept()
                .forEach(param ->
                        table.words(param + " =", firstRows(rows, point -> StudyResults.value(point, param))));
        return table;
    }

    /** A row for each point and prefix. A column without any value is left out. */
    private String table(String partHeading, List<String> prefixes, List<String> metrics, boolean withStatus) {
        List<Row> rows = points.stream()
                .flatMap(point ->
                        prefixes.stream().map(prefix -> new Row(point, prefix, prefix.equals(prefixes.get(0)))))
                .toList();
        TextTable table = coordinates(rows);
        if (!prefixes.equals(List.of(""))) {
            table.words(
                    partHeading,
                    rows.stream()
                            .map(row -> row.prefix().isEmpty() ? "(all)" : StudyResults.owner(row.prefix()))
                            .toList());
        }
        Stream.concat(
                        metrics.stream()
                                .filter(metric -> rows.stream()
                                        .anyMatch(row -> row.estimate(metric).count() > 0)),
                        COLUMNS_IF_ANY.stream()
                                .filter(any -> !metrics.equals(ENERGY_COLUMNS))
                                .filter(metric -> rows.stream()
                                        .anyMatch(row -> row.estimate(metric).mean() > 0)))
                .distinct()
                .forEach(metric -> table.estimates(
                        metric, rows.stream().map(row -> row.estimate(metric)).toList()));
        if (withStatus && points.stream().anyMatch(point -> point.runs() < study.mostRuns())) {
            table.figures("seeds", firstRows(rows, point -> Integer.toString(point.runs())));
        }
        if (withStatus) {
            table.words(
                    "status",
                    firstRows(
                            rows,
                            point -> point.isApproximate()
                                    ? "approximate"
                                    : point.status().toString()),
                    style::ofStatus);
        }
        return table.render(style);
    }

    private static List<String> firstRows(List<Row> rows, Function<PointSummary, String> cell) {
        return rows.stream()
                .map(row -> row.first() ? cell.apply(row.point()) : "")
                .toList();
    }

    private String verdicts(int claim) {
        String expect = "expect " + points.get(0).claims().get(claim);
        String failures = incidents(claim, Integer.MAX_VALUE, style.bad("FAILS"), actual -> expect + ", but " + actual);
        int unlisted = points.stream()
                .mapToInt(point ->
                        point.failures(claim) - (int) point.incidents(claim).count())
                .sum();
        return failures.isEmpty()
                ? "  " + style.good("holds") + ": " + expect + "\n"
                : failures + (unlisted == 0 ? "" : "  and at " + Plural.of(unlisted, "more seed") + "\n");
    }

    private String incidents(int subject, int mostPerPoint, String word, UnaryOperator<String> phrase) {
        return points.stream()
                .flatMap(point -> point.incidents(subject)
                        .limit(mostPerPoint)
                        .map(incident -> "  " + word + study.place(point, incident.seed()) + ": "
                                + phrase.apply(incident.text()) + "\n"))
                .collect(joining());
    }
}
