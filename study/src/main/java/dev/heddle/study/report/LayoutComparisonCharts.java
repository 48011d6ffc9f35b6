package dev.heddle.study.report;

import com.google.common.collect.Lists;
import dev.heddle.run.PointSummary;
import dev.heddle.study.StudyResults;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cable length and cost of all layouts together, against size and against path length. */
final class LayoutComparisonCharts {
    /** By design, its point at each size. */
    private final Map<String, List<PointSummary>> designs = new LinkedHashMap<>();

    LayoutComparisonCharts(List<StudyResults> layouts) {
        layouts.forEach(study -> add(study, layouts.size() > 1));
    }

    private void add(StudyResults study, boolean named) {
        LayoutDesigns.of(study)
                .forEach((name, points) -> designs.put(
                        name.isEmpty() ? study.name() : (named ? study.name() + ", " : "") + name,
                        points.stream()
                                .sorted(Comparator.comparingDouble(point -> point.mean("switches")))
                                .toList()));
    }

    List<Chart> all() {
        return Stream.of(
                        charts("Cable length", "cable.length", "cable length (m)"),
                        charts("Cable cost", "cable.cost", "cable cost ($)"))
                .flatMap(List::stream)
                .toList();
    }

    private List<Chart> charts(String title, String metric, String axis) {
        List<Double> sizes = designs.values().stream()
                .flatMap(List::stream)
                .map(point -> point.mean("switches"))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
        List<Plot.Line> bySize = lines("switches", metric, point -> true);
        return List.of(
                sizes.size() == 1
                        ? new Chart(title + " at " + switches(sizes.get(0)), "", bars(bySize, axis))
                        : new Chart(
                                title + " against size",
                                "",
                                new Plot(
                                                "",
                                                Plot.Kind.CURVE,
                                                Plot.Axis.fitting("size (switches)", bySize, Plot.Dot::x),
                                                Plot.Axis.fitting(axis, bySize, Plot.Dot::y),
                                                bySize,
                                                List.of())
                                        .paged()
                                        .toList()),
                new Chart(
                        title + " against path length",
                        "Lower and further left is better.",
                        sizes.stream()
                                .flatMap(size -> new Plot(
                                                switches(size),
                                                Plot.Kind.SCATTER,
                                                Plot.Axis.linear("ASPL (links)"),
                                                Plot.Axis.linear(axis),
                                                lines("aspl", metric, point -> point.mean("switches") == size),
                                                List.of())
                                        .paged())
                                .toList()));
    }

    private static String switches(double size) {
        return String.format(Locale.ROOT, "%,.0f switches", size);
    }

    private List<Plot.Line> lines(String x, String y, Predicate<PointSummary> wanted) {
        return designs.entrySet().stream()
                .map(design -> new Plot.Line(
                        design.getKey(),
                        design.getValue().stream()
                                .filter(wanted)
                                .map(point -> Plot.Dot.of(point.mean(x), point, y))
                                .toList()))
                .toList();
    }

    private static List<Chart.View> bars(List<Plot.Line> designs, String axis) {
        return Lists.partition(designs, Chart.MOST_LINES).stream()
                .<Chart.View>map(page -> new Plot(
                        designs.size() > page.size() ? "from " + page.get(0).name() : "",
                        Plot.Kind.BARS,
                        new Plot.Axis(
                                "", false, page.stream().map(Plot.Line::name).toList()),
                        Plot.Axis.linear(axis),
                        List.of(new Plot.Line(
                                axis,
                                IntStream.range(0, page.size())
                                        .mapToObj(row -> new Plot.Dot(
                                                row, page.get(row).dots().get(0).y(), 0, ""))
                                        .toList())),
                        List.of()))
                .toList();
    }
}
