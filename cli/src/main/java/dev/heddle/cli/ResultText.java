package dev.heddle.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.heddle.fault.FaultReport;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Metric;
import dev.heddle.metric.Readings;
import dev.heddle.run.Result;
import dev.heddle.run.Status;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The results of one study for a person: a row per run, then what went wrong in any. */
final class ResultText {
    private static final List<String> TRAFFIC_COLUMNS =
            List.of("offered", "accepted", "throughput", "latency.mean", "latency.p50", "latency.p99", "hops.mean");
    private static final List<String> COLUMNS_IF_ANY = List.of("blocking", "packets.dropped");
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
    private static final String LANE_PREFIX = "lane.";

    private final List<Result> results;
    private final Style style;
    private final Map<String, Function<Result, String>> coordinates = new LinkedHashMap<>();

    /** The metrics of one run that start with a prefix. */
    private record Row(Result result, String prefix, boolean first) {
        OptionalDouble value(String metric) {
            return result.outcome().metrics().value(prefix + metric);
        }
    }

    private ResultText(List<Result> results, Style style) {
        this.results = results;
        this.style = style;
        results.get(0)
                .params()
                .forEach(param -> coordinates.put(
                        param.key(),
                        result -> new Value.Block(result.params())
                                .find(param.key())
                                .map(Value::toString)
                                .orElse("-")));
        if (!isLayout()) {
            coordinates.putIfAbsent("seed", result -> Long.toString(result.seed()));
        }
    }

    private boolean isLayout() {
        return !results.get(0).outcome().racks().isEmpty();
    }

    static String of(Map<String, List<Result>> studies, Style style) {
        return studies.values().stream()
                .map(study -> new ResultText(study, style).render())
                .collect(joining("\n"));
    }

    private String render() {
        Result first = results.get(0);
        String fixed = coordinates.keySet().stream()
                .filter(name -> !varies(name))
                .map(name -> coordinate(name, first) + ", ")
                .collect(joining());
        coordinates.keySet().removeIf(name -> !varies(name));
        Unit time = first.outcome().timeUnit();
        String units = time == Unit.NONE
                ? isLayout() ? "lengths in m, costs in $, power in W" : "time without unit"
                : "times in " + time.symbol() + (time == Unit.CYCLES ? "" : ", throughput in Gbps");
        StringBuilder text = new StringBuilder(style.strong(first.study()) + " (" + fixed + units + ")\n");
        if (isLayout()) {
            text.append(new LayoutText(results, style).render(() -> {
                Table points = new Table();
                coordinates.forEach((name, value) ->
                        points.words(name + " =", results.stream().map(value).toList()));
                return points;
            }));
        } else {
            text.append(time == Unit.NONE ? table("", List.of(""), QUEUE_COLUMNS, true) : experimentTables());
        }
        if (results.stream().anyMatch(result -> result.outcome().status() == Status.SATURATED)) {
            text.append("  ")
                    .append(style.doubtful("saturated"))
                    .append(": more is offered than the fabric carries, so latency grows with the length of the run\n");
        }
        IntStream.range(0, first.outcome().verdicts().size()).forEach(claim -> text.append(verdicts(claim)));
        results.stream()
                .filter(result -> result.outcome().status() == Status.DEADLOCK)
                .forEach(result -> text.append(deadlock(result)));
        return text.toString();
    }

    private boolean varies(String name) {
        return results.stream()
                        .map(requireNonNull(coordinates.get(name)))
                        .distinct()
                        .count()
                > 1;
    }

    private String coordinate(String name, Result result) {
        return name + " = " + requireNonNull(coordinates.get(name)).apply(result);
    }

    private String where(Result result) {
        return coordinates.isEmpty()
                ? ""
                : coordinates.keySet().stream()
                        .map(name -> coordinate(name, result))
                        .collect(joining(", ", " at ", ""));
    }

    private String experimentTables() {
        List<String> traffics = prefixes("\\w+\\.", "hops.mean");
        List<String> lanes = prefixes(LANE_PREFIX + "\\w+\\.", "backlog.mean");
        String text = table(
                "traffic",
                Stream.concat(Stream.of(""), traffics.size() > 1 ? traffics.stream() : Stream.empty())
                        .toList(),
                results.stream()
                                .anyMatch(result ->
                                        result.outcome().metrics().series().containsKey("throttled"))
                        ? CONTROLLED_COLUMNS
                        : TRAFFIC_COLUMNS,
                true);
        return text + (lanes.isEmpty() ? "" : "\n" + table("lane", lanes, LANE_COLUMNS, false)) + faultTable();
    }

    /** A row for each fault of each run, unless there are many. */
    private String faultTable() {
        int most = results.stream()
                .mapToInt(result -> result.outcome().faults().size())
                .max()
                .orElseThrow();
        if (most == 0) {
            return "";
        }
        if (most > MAX_FAULTS_SHOWN) {
            return "\n"
                    + table(
                            "",
                            List.of(""),
                            FaultReport.METRICS.stream().map(Metric::name).toList(),
                            false);
        }
        List<Row> rows = results.stream()
                .flatMap(result ->
                        IntStream.range(0, result.outcome().faults().size()).mapToObj(i -> new Row(result, "", i == 0)))
                .toList();
        List<FaultReport> faults = results.stream()
                .flatMap(result -> result.outcome().faults().stream())
                .toList();
        Table table = new Table();
        coordinates.forEach((name, value) -> table.words(name + " =", firstRows(rows, value)));
        table.numbers("at", faults, FaultReport::time);
        table.words("event", faults.stream().map(FaultReport::event).toList());
        table.numbers("detection", faults, FaultReport::detection);
        table.numbers("recovery", faults, FaultReport::recovery);
        return "\n" + table.render(style);
    }

    /** Those under which some run reports the metric. */
    private List<String> prefixes(String pattern, String metric) {
        return results.stream()
                .flatMap(result -> result.outcome().metrics().all().stream())
                .map(Readings.Reading::name)
                .distinct()
                .filter(name -> name.matches(pattern + metric))
                .map(name -> name.substring(0, name.length() - metric.length()))
                .toList();
    }

    /** A row for each run and prefix. A column without any value is left out. */
    private String table(String partHeading, List<String> prefixes, List<String> metrics, boolean withStatus) {
        List<Row> rows = results.stream()
                .flatMap(result ->
                        prefixes.stream().map(prefix -> new Row(result, prefix, prefix.equals(prefixes.get(0)))))
                .toList();
        Table table = new Table();
        coordinates.forEach((name, value) -> table.words(name + " =", firstRows(rows, value)));
        if (!prefixes.equals(List.of(""))) {
            table.words(
                    partHeading,
                    rows.stream()
                            .map(row -> row.prefix().isEmpty()
                                    ? "(all)"
                                    : row.prefix().replaceFirst("^(?:.*\\.)?(\\w+)\\.$", "$1"))
                            .toList());
        }
        Stream.concat(
                        metrics.stream()
                                .filter(metric -> rows.stream()
                                        .anyMatch(row -> row.value(metric).isPresent())),
                        COLUMNS_IF_ANY.stream()
                                .filter(metric -> rows.stream()
                                        .anyMatch(row -> row.value(metric).orElse(0) > 0)))
                .distinct()
                .forEach(metric -> table.numbers(
                        metric, rows.stream().map(row -> row.value(metric)).toList()));
        if (withStatus) {
            table.words(
                    "status",
                    firstRows(
                            rows,
                            result -> result.outcome().approximate()
                                    ? "approximate"
                                    : result.outcome().status().toString()),
                    this::paintStatus);
        }
        return table.render(style);
    }

    private static List<String> firstRows(List<Row> rows, Function<Result, String> cell) {
        return rows.stream()
                .map(row -> row.first() ? cell.apply(row.result()) : "")
                .toList();
    }

    private String paintStatus(String status) {
        return status.equals(Status.SATURATED.toString())
                ? style.doubtful(status)
                : status.equals(Status.DEADLOCK.toString()) ? style.bad(status) : status;
    }

    private String verdicts(int claim) {
        String text =
                results.get(0).outcome().verdicts().get(claim).expectation().text();
        List<Result> failed = results.stream()
                .filter(result -> !result.outcome().verdicts().get(claim).passed())
                .toList();
        if (failed.isEmpty()) {
            return "  " + style.good("holds") + ": expect " + text + "\n";
        }
        return failed.stream()
                .map(result -> "  " + style.bad("FAILS") + where(result) + ": expect " + text + ", but "
                        + actual(result.outcome().verdicts().get(claim))
                        + "\n")
                .collect(joining());
    }

    static String actual(Expectation.Verdict verdict) {
        return verdict.actual()
                .map(actual -> "it is " + new Quantity(actual.amount().round(new MathContext(6)), actual.unit()))
                .orElse("there is no value");
    }

    private String deadlock(Result result) {
        return result.outcome().deadlock().stream()
                .collect(joining(
                        "\n    ",
                        "  " + style.bad("deadlock") + where(result)
                                + ": each of these channels waits for the next, and the last for the first\n    ",
                        "\n"));
    }
}
