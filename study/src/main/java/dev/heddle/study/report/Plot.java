package dev.heddle.study.report;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.google.common.collect.Lists;
import dev.heddle.metric.BoundedSeries;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Figures against two axes. Lines without a value are left out. */
record Plot(String label, Kind kind, Axis x, Axis y, List<Line> lines, List<Mark> marks) implements Chart.View {
    private static final double LOGARITHMIC_SPAN = 50;

    Plot {
        lines = lines.stream().filter(line -> !line.dots().isEmpty()).toList();
    }

    enum Kind {
        /** Dots joined by lines. */
        CURVE,
        /** Lines alone. */
        TRACE,
        STEPS,
        SCATTER,
        /** Lying bars, one for each category of the first axis. */
        BARS,
        /** Lying stretches of time, each around its dot and as long as twice the margin. */
        SPANS
    }

    /** With categories, a coordinate is an index into them. The title carries the unit. */
    record Axis(String title, boolean log, List<String> categories) {
        static Axis linear(String title) {
            return new Axis(title, false, List.of());
        }

        /** Logarithmic if the values are positive and far apart. */
        static Axis fitting(String title, List<Line> lines, ToDoubleFunction<Dot> coordinate) {
            DoubleSummaryStatistics range = lines.stream()
                    .flatMap(line -> line.dots().stream())
                    .mapToDouble(coordinate)
                    .summaryStatistics();
            return new Axis(title, range.getMin() > 0 && range.getMax() > LOGARITHMIC_SPAN * range.getMin(), List.of());
        }
    }

    record Line(String name, List<Dot> dots) {
        Line {
            dots = dots.stream()
                    .filter(dot -> Double.isFinite(dot.x()) && Double.isFinite(dot.y()))
                    .toList();
        }

        static Line of(String name, List<BoundedSeries.Point> curve) {
            return new Line(
                    name,
                    curve.stream()
                            .map(point -> new Dot(point.x(), point.y(), 0, ""))
                            .toList());
        }
    }

    /**
     * One value.
     *
     * @param margin half the width of its 95% interval, or 0
     * @param flaw why it is drawn hollow, if it is
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonPropertyOrder({"x", "y", "margin", "flaw"})
    record Dot(double x, double y, double margin, String flaw) {
        Dot scaled(double factor) {
            return new Dot(x, y * factor, margin * factor, flaw);
        }

        /** A queue's simulation has an interval of its own, from batches. */
        static Dot of(double x, PointSummary point, String metric) {
            double margin = point.runs() > 1
                    ? point.estimate(metric).ci95()
                    : point.mean(metric.replaceFirst("(\\.mean)?$", ".ci95"));
            return new Dot(
                    x,
                    point.mean(metric),
                    Double.isFinite(margin) ? margin : 0,
                    point.status() == RunStatus.OK ? "" : point.status().toString());
        }
    }

    /** An upright line. */
    record Mark(double x, String label) {}

    /** One view, or several if there are more lines than a reader can tell apart. */
    Stream<Chart.View> paged() {
        List<List<Line>> pages = Lists.partition(lines, Chart.MOST_LINES);
        return pages.stream()
                .map(page -> new Plot(
                        pages.size() == 1
                                ? label
                                : (label.isEmpty() ? "" : label + ": ") + "from "
                                        + page.get(0).name(),
                        kind,
                        x,
                        y,
                        page,
                        marks));
    }
}
