package dev.heddle.study.folder;

import dev.heddle.run.PointSummary;
import dev.heddle.run.RunResult;
import dev.heddle.value.CsvRows;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Results as tidy tables: a row for each run or point, and a column for each param and metric of any. */
final class ResultCsv {

    private final List<String> params;
    private final List<String> metrics;
    private final CsvRows rows;

    private ResultCsv(FolderContents contents, Writer out) throws IOException {
        params = contents.points().stream()
                .flatMap(point -> point.params().keySet().stream())
                .distinct()
                .toList();
        metrics = contents.points().stream()
                .flatMap(point -> point.metrics().stream())
                .distinct()
                .toList();
        rows = new CsvRows(out);
    }

    static void writeRuns(FolderContents contents, Writer out) throws IOException {
        ResultCsv csv = new ResultCsv(contents, out);
        csv.heading(List.of("seed", "status", "time_unit", "configuration_hash"), List.of(""));
        for (int index = 0; index < contents.results().size(); index++) {
            RunResult run = contents.results().get(index);
            Map<String, Double> values = run.metrics();
            csv.row(
                    run.study(),
                    run.params(),
                    List.of(run.seed(), run.status(), run.timeUnit(), run.hash()),
                    metric -> DoubleStream.of(values.getOrDefault(metric, Double.NaN)));
        }
        csv.rows.flush();
    }

    static void writePoints(FolderContents contents, Writer out) throws IOException {
        ResultCsv csv = new ResultCsv(contents, out);
        csv.heading(List.of("runs", "status", "time_unit"), List.of("", ":ci95"));
        for (PointSummary point : contents.points()) {
            csv.row(
                    point.study(),
                    point.params(),
                    List.of(point.runs(), point.status(), point.timeUnit()),
                    metric -> DoubleStream.of(
                            point.mean(metric), point.estimate(metric).ci95()));
        }
        csv.rows.flush();
    }

    private void heading(List<String> facts, List<String> suffixes) throws IOException {
        rows.write(Stream.of(
                        Stream.of("study"),
                        params.stream().map(param -> "param." + param),
                        facts.stream(),
                        metrics.stream().flatMap(metric -> suffixes.stream().map(suffix -> metric + suffix)))
                .flatMap(cells -> cells)
                .map(CsvRows::text)
                .toList());
    }

    private void row(
            String study, Map<String, String> values, List<Object> facts, Function<String, DoubleStream> figures)
            throws IOException {
        Stream<String> words = Stream.of(
                        Stream.of(study),
                        params.stream().map(param -> values.getOrDefault(param, "")),
                        facts.stream().map(Object::toString))
                .flatMap(cells -> cells)
                .map(CsvRows::text);
        rows.write(
                Stream.concat(words, metrics.stream().flatMapToDouble(figures).mapToObj(CsvRows::number))
                        .toList());
    }
}
