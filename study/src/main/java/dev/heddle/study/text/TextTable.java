package dev.heddle.study.text;

import static java.util.stream.Collectors.joining;

import dev.heddle.metric.SampleMean;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns of text under a heading, each as wide as its widest cell. */
public final class TextTable {
    private static final String GAP = "  ";
    private static final int SIGNIFICANT_DIGITS = 4;
    private static final int MAX_DECIMALS = 7;

    private final List<Column> columns = new ArrayList<>();

    private record Column(List<String> cells, boolean numeric, UnaryOperator<String> paint) {
        String cell(int row, int width) {
            String padding = " ".repeat(width - cells.get(row).length());
            String painted = row == 0 ? cells.get(row) : paint.apply(cells.get(row));
            return numeric ? padding + painted : painted + padding;
        }
    }

    public void words(String heading, List<String> cells) {
        words(heading, cells, cell -> cell);
    }

    public void words(String heading, List<String> cells, UnaryOperator<String> paint) {
        columns.add(new Column(Stream.concat(Stream.of(heading), cells.stream()).toList(), false, paint));
    }

    /** A missing value is a dash. */
    void numbers(String heading, List<OptionalDouble> values) {
        String format = format(values);
        figures(
                heading,
                values.stream()
                        .map(value -> cell(format, value.orElse(Double.NaN)))
                        .toList());
    }

    /** Means, each with half the width of its 95% interval if it has one. */
    void estimates(String heading, List<SampleMean> estimates) {
        estimates(heading, estimates, 1);
    }

    /** The same in another unit. */
    void estimates(String heading, List<SampleMean> estimates, double factor) {
        String format = format(estimates.stream()
                .map(estimate -> DoubleStream.of(factor * estimate.mean())
                        .filter(Double::isFinite)
                        .findAny())
                .toList());
        List<String> margins = estimates.stream()
                .map(estimate -> estimate.count() < 2 ? "" : " ± " + cell(format, factor * estimate.ci95()))
                .toList();
        int width = margins.stream().mapToInt(String::length).max().orElse(0);
        figures(
                heading,
                IntStream.range(0, margins.size())
                        .mapToObj(
                                row -> cell(format, factor * estimates.get(row).mean())
                                        + margins.get(row)
                                        + " ".repeat(width - margins.get(row).length()))
                        .toList());
    }

    private static String cell(String format, double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, format, value);
    }

    /** The same decimals for all: enough for four digits of the largest and two of the smallest. */
    private static String format(List<OptionalDouble> values) {
        double largest =
                values.stream().flatMapToDouble(OptionalDouble::stream).max().orElse(0);
        boolean whole =
                values.stream().flatMapToDouble(OptionalDouble::stream).allMatch(value -> value == Math.rint(value));
        double smallest = values.stream()
                .flatMapToDouble(OptionalDouble::stream)
                .filter(value -> value > 0)
                .min()
                .orElse(1);
        double decimals = Math.max(
                SIGNIFICANT_DIGITS - 1 - Math.floor(Math.log10(largest)), 1 - Math.floor(Math.log10(smallest)));
        return "%." + (whole ? 0 : (int) Math.max(0, Math.min(MAX_DECIMALS, decimals))) + "f";
    }

    /** Numbers that are already formatted. */
    public void figures(String heading, List<String> cells) {
        columns.add(new Column(Stream.concat(Stream.of(heading), cells.stream()).toList(), true, cell -> cell));
    }

    /** Counts the rows from 1 in a first column. */
    void prependNumbering(int rows) {
        figures(
                "point",
                IntStream.rangeClosed(1, rows).mapToObj(Integer::toString).toList());
        Collections.rotate(columns, 1);
    }

    /** NaN is a missing value. */
    <T> void numbers(String heading, List<T> rows, ToDoubleFunction<T> figure) {
        numbers(
                heading,
                rows.stream()
                        .mapToDouble(figure)
                        .mapToObj(value -> Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value))
                        .toList());
    }

    public String render(TextStyle style) {
        int[] widths = columns.stream()
                .mapToInt(column ->
                        column.cells().stream().mapToInt(String::length).max().orElseThrow())
                .toArray();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < columns.get(0).cells().size(); i++) {
            int row = i;
            String line = IntStream.range(0, widths.length)
                    .mapToObj(c -> columns.get(c).cell(row, widths[c]))
                    .collect(joining(GAP, GAP, ""))
                    .stripTrailing();
            text.append(row == 0 ? style.strong(line) : line).append('\n');
        }
        return text.toString();
    }
}
