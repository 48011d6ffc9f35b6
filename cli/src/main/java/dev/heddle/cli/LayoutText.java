package dev.heddle.cli;

import dev.heddle.layout.Position;
import dev.heddle.layout.Rack;
import dev.heddle.run.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The points of one layout for a person: cables beside distances, then the racks. */
final class LayoutText {
    private static final int MAX_DRAWN_SIDE = 24;
    private static final int MAX_COORDINATES_WIDTH = 30;

    private final List<Result> results;
    private final Style style;

    LayoutText(List<Result> results, Style style) {
        this.results = results;
        this.style = style;
    }

    /** Each table starts with the columns that tell the points apart or, if those are wide, with a number for them. */
    String render(Supplier<Table> coordinates) {
        boolean several = results.size() > 1;
        Table points = coordinates.get();
        boolean numbered = several
                && points.render(new Style(false)).lines().anyMatch(line -> line.length() > MAX_COORDINATES_WIDTH);
        Table cables = numbered ? new Table() : coordinates.get();
        Table racks = numbered ? new Table() : coordinates.get();
        if (numbered) {
            Stream.of(points, cables, racks).forEach(table -> table.prependNumbering(results.size()));
        }
        columns(cables, 0, "diameter", "diameter.bound");
        columns(cables, 4, "aspl", "aspl.bound");
        columns(cables, 1, "cable.length");
        compared(cables, "cable.length");
        columns(cables, 2, "cable.cost");
        compared(cables, "cable.cost");
        columns(cables, 3, "cable.local_share");
        columns(racks, 0, "switches", "links", "racks", "floor.columns", "floor.rows");
        columns(racks, 1, "cable.longest");
        columns(racks, 0, "switch.cost", "switch.power");
        return (numbered ? points.render(style) + "\n" : "") + cables.render(style) + "\n" + racks.render(style)
                + (several ? "" : floorPlan(results.get(0).outcome().racks()));
    }

    private void columns(Table table, int decimals, String... metrics) {
        for (String metric : metrics) {
            table.figures(
                    metric,
                    results.stream()
                            .map(result -> format("%,." + decimals + "f", value(result, metric)))
                            .toList());
        }
    }

    /** Each point against the first of its size. */
    private void compared(Table table, String metric) {
        Map<Double, Result> firsts = new HashMap<>();
        List<String> cells = results.stream()
                .map(result -> {
                    Result first = firsts.putIfAbsent(value(result, "switches"), result);
                    return first == null
                            ? ""
                            : format("%+.1f%%", 100 * (value(result, metric) / value(first, metric) - 1));
                })
                .toList();
        if (firsts.size() < results.size()) {
            table.figures("change", cells);
        }
    }

    private static double value(Result result, String metric) {
        return result.outcome().metrics().value(metric).orElse(Double.NaN);
    }

    private static String format(String pattern, double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, pattern, value) : "-";
    }

    /** Each rack's number in its place, if the floor fits a screen. */
    private static String floorPlan(List<Rack> racks) {
        List<Position> positions = racks.stream().map(Rack::position).toList();
        int columns = positions.stream().mapToInt(Position::column).max().orElseThrow() + 1;
        int rows = positions.stream().mapToInt(Position::row).max().orElseThrow() + 1;
        if (Math.max(columns, rows) > MAX_DRAWN_SIDE) {
            return "";
        }
        int digits = Integer.toString(racks.size() - 1).length();
        return IntStream.range(0, rows)
                .mapToObj(row -> IntStream.range(0, columns)
                        .map(column -> positions.indexOf(new Position(column, row)))
                        .mapToObj(rack -> rack < 0
                                ? " ".repeat(digits + 2)
                                : String.format(Locale.ROOT, "[%" + digits + "d]", rack))
                        .collect(Collectors.joining("", "  ", ""))
                        .stripTrailing())
                .collect(Collectors.joining("\n", "\n  Racks on the floor:\n", "\n"));
    }
}
