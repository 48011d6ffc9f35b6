package dev.heddle.benchmark.hardware;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** A small plot for the manual, with dots for what was measured and lines for Heddle. Its texts hold no markup. */
final class SvgPlot {
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#333333");
    private static final int LEFT = 60;
    private static final int RIGHT = 612;
    private static final int TOP = 70;
    private static final int BOTTOM = 340;
    private static final int LEGEND_COLUMNS = 3;

    private final Axis across;
    private final Axis up;
    private final StringBuilder svg = new StringBuilder();
    private int entries;

    /** It reaches from its first tick to its last. */
    record Axis(String title, boolean log, List<Long> ticks, LongFunction<String> label) {
        double share(double value) {
            DoubleUnaryOperator scale = log ? Math::log : DoubleUnaryOperator.identity();
            double first = scale.applyAsDouble((double) ticks.get(0));
            return (scale.applyAsDouble(value) - first)
                    / (scale.applyAsDouble((double) ticks.get(ticks.size() - 1)) - first);
        }
    }

    record Dot(double x, double y, boolean isFilled) {}

    SvgPlot(Axis across, Axis up, String note, String source) {
        this.across = across;
        this.up = up;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='424' font-family='sans-serif' font-size='12'>");
        add("<rect width='640' height='424' fill='#fff'/>");
        for (long tick : across.ticks()) {
            add("<path d='M%.0f %dV%d' stroke='#e0e6f1'/>", x((double) tick), TOP, BOTTOM);
            add(
                    "<text x='%.0f' y='%d' text-anchor='middle'>%s</text>",
                    x((double) tick), BOTTOM + 17, across.label().apply(tick));
        }
        for (long tick : up.ticks()) {
            add("<path d='M%d %.0fH%d' stroke='#e0e6f1'/>", LEFT, y((double) tick), RIGHT);
            add(
                    "<text x='%d' y='%.0f' text-anchor='end'>%s</text>",
                    LEFT - 8, y((double) tick) + 4, up.label().apply(tick));
        }
        add("<text x='%d' y='%d' text-anchor='middle'>%s</text>", (LEFT + RIGHT) / 2, BOTTOM + 36, across.title());
        add(
                "<text transform='translate(16 %d) rotate(-90)' text-anchor='middle'>%s</text>",
                (TOP + BOTTOM) / 2, up.title());
        add(
                "<g font-size='11' fill='#5a6575'><text x='8' y='400'>%s</text><text x='8' y='416'>Data: %s</text></g>",
                note, source);
    }

    /** An entry of the legend, in a colour of its own. Either list may be empty. */
    SvgPlot series(String name, List<Dot> measured, List<Dot> simulated) {
        String colour = COLOURS.get(entries);
        int left = LEFT + entries % LEGEND_COLUMNS * (RIGHT - LEFT) / LEGEND_COLUMNS;
        int top = 22 + 20 * (entries++ / LEGEND_COLUMNS);
        add("<text x='%d' y='%d'>%s</text>", left + 24, top + 4, name);
        add("<g stroke='%s' stroke-width='1.5' fill='#fff'>", colour);
        if (!simulated.isEmpty()) {
            add(
                    "<path d='M%d %dh20M%s' fill='none'/>",
                    left,
                    top,
                    simulated.stream()
                            .map(dot -> String.format(Locale.ROOT, "%.1f %.1f", x(dot.x()), y(dot.y())))
                            .collect(Collectors.joining("L")));
        }
        if (!measured.isEmpty()) {
            add("<circle cx='%d' cy='%d' r='3'/>", left + 10, top);
        }
        measured.forEach(dot -> add(
                "<circle cx='%.1f' cy='%.1f' r='3'%s/>",
                x(dot.x()), y(dot.y()), dot.isFilled() ? " fill='" + colour + "'" : ""));
        add("</g>");
        return this;
    }

    void writeTo(Path file) throws IOException {
        Files.writeString(file, svg + "</svg>\n");
    }

    private double x(double value) {
        return LEFT + across.share(value) * (RIGHT - LEFT);
    }

    private double y(double value) {
        return BOTTOM - up.share(value) * (BOTTOM - TOP);
    }

    @FormatMethod
    private void add(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
