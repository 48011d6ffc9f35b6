package dev.heddle.study.text;

import dev.heddle.layout.floor.FloorPosition;
import dev.heddle.metric.LayoutMetrics;
import dev.heddle.metric.Metric;
import dev.heddle.run.PointSummary;
import dev.heddle.study.StudyResults;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The points of one layout for a person: cables beside distances, then the racks. */
final class LayoutTables {
    private static final int MAX_DRAWN_SIDE = 24;
    private static final int MAX_DRAWN_WIDTH = 130;
    private static final int MAX_COORDINATES_WIDTH = 30;

    private final StudyResults study;
    private final List<PointSummary> points;
    private final TextStyle style;

    LayoutTables(StudyResults study, TextStyle style) {
        this.study = study;
        this.points = study.points();
        this.style = style;
    }

    /** Each table starts with the columns that tell the points apart or, if those are wide, with a number for them. */
    String render(Supplier<TextTable> coordinates) {
        boolean several = points.size() > 1;
        TextTable legend = coordinates.get();
        boolean numbered = several
                && legend.render(new TextStyle(false)).lines().anyMatch(line -> line.length() > MAX_COORDINATES_WIDTH);
        TextTable cables = numbered ? new TextTable() : coordinates.get();
        TextTable racks = numbered ? new TextTable() : coordinates.get();
        TextTable totals = numbered ? new TextTable() : coordinates.get();
        if (numbered) {
            Stream.of(legend, cables, racks, totals).forEach(table -> table.prependNumbering(points.size()));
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
        columns(
                totals,
                0,
                LayoutMetrics.TOTALS.stream()
                        .map(Metric::name)
                        .filter(name -> name.contains("."))
                        .toArray(String[]::new));
        return (numbered ? legend.render(style) + "\n" : "") + cables.render(style) + "\n" + racks.render(style)
                + (points.get(0).metrics().contains(LayoutMetrics.COST_NAME) ? "\n" + totals.render(style) : "")
                + (several ? "" : floorPlan(study.firstRun(points.get(0)).racks()));
    }

    private void columns(TextTable table, int decimals, String... metrics) {
        for (String metric : metrics) {
            table.figures(
                    metric,
                    points.stream()
                            .map(point -> format("%,." + decimals + "f", point.mean(metric)))
                            .toList());
        }
    }

    /** Each point against the first of its size. */
    private void compared(TextTable table, String metric) {
        Map<Double, PointSummary> firsts = new HashMap<>();
        List<String> cells = points.stream()
                .map(point -> {
                    PointSummary first = firsts.putIfAbsent(point.mean("switches"), point);
                    return first == null ? "" : format("%+.1f%%", 100 * (point.mean(metric) / first.mean(metric) - 1));
                })
                .toList();
        if (firsts.size() < points.size()) {
            table.figures("change", cells);
        }
    }

    private static String format(String pattern, double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, pattern, value) : "-";
    }

    /** Each rack's name in its place, if the floor fits a screen. */
    private static String floorPlan(Map<String, FloorPosition> racks) {
        Collection<FloorPosition> positions = racks.values();
        int digits = racks.keySet().stream().mapToInt(String::length).max().orElseThrow();
        int columns = positions.stream().mapToInt(FloorPosition::column).max().orElseThrow() + 1;
        int rows = positions.stream().mapToInt(FloorPosition::row).max().orElseThrow() + 1;
        if (Math.max(columns, rows) > MAX_DRAWN_SIDE || columns * (digits + 2) > MAX_DRAWN_WIDTH) {
            return "";
        }
        Map<FloorPosition, String> names =
                racks.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));
        String form = racks.containsKey("0") ? "[%" + digits + "s]" : "%-" + digits + "s  ";
        return IntStream.range(0, rows)
                .mapToObj(row -> IntStream.range(0, columns)
                        .mapToObj(column -> Optional.ofNullable(names.get(new FloorPosition(column, row)))
                                .map(form::formatted)
                                .orElse(" ".repeat(digits + 2)))
                        .collect(Collectors.joining("", "  ", ""))
                        .stripTrailing())
                .collect(Collectors.joining("\n", "\n  Racks on the floor:\n", "\n"));
    }
}
