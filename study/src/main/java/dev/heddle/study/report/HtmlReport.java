package dev.heddle.study.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import dev.heddle.configuration.Configuration;
import dev.heddle.plan.ExperimentLoads;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.run.PointSummary;
import dev.heddle.run.Version;
import dev.heddle.study.DesignChoice;
import dev.heddle.study.StudyResults;
import dev.heddle.study.folder.FolderContents;
import dev.heddle.study.text.BandwidthTables;
import dev.heddle.study.text.FabricTables;
import dev.heddle.study.text.ResultTables;
import dev.heddle.study.text.TextStyle;
import dev.heddle.value.Json;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One HTML file that needs nothing beside it. Its policy forbids the browser any request. */
public final class HtmlReport {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

    @SuppressWarnings("InlineFormatString") // A whole page reads better apart from the code that fills it.
    private static final String HEAD = """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta name="color-scheme" content="light dark">
            <link rel="icon" href="data:,">
        <title>%s - Heddle</title>
        <style>%s</style>
        <h1>%1$s</h1>
        <p class="note">%d of %d runs, by Heddle %s. The figures are in results.csv and summary.csv beside this file.</p>
        """;

    private final FolderContents contents;
    private final Planner planner;

    public HtmlReport(FolderContents contents, Planner planner) {
        this.contents = contents;
        this.planner = planner;
    }

    public void writeTo(Writer out) throws IOException {
        List<StudyResults> studies = contents.studies();
        out.write(String.format(
                Locale.ROOT,
                HEAD,
                escape(contents.title()),
                resource("report.css"),
                contents.results().size(),
                contents.planned(),
                escape(
                        studies.isEmpty()
                                ? Version.CURRENT
                                : contents.results().get(0).version())));
        out.write(VerdictTable.html(contents, studies));
        for (StudyResults study : studies) {
            out.write("<h2 id=\"study-%s\">%1$s</h2>\n".formatted(escape(study.name())));
            out.write(LevelTable.html(study));
            write(charts(study), out);
            out.write("<details><summary>Figures</summary><pre>"
                    + escape(ResultTables.of(List.of(study), new TextStyle(false))) + "</pre></details>\n");
            out.write(withoutSimulation(study));
        }
        List<StudyResults> layouts =
                studies.stream().filter(StudyResults::isLayout).toList();
        if (!layouts.isEmpty()) {
            out.write("<h2>Layouts compared</h2>\n");
            write(new LayoutComparisonCharts(layouts).all(), out);
        }
        for (String script : List.of(ECHARTS, "plot.js", "drawing.js", "report.js")) {
            out.write("<script>" + resource(script) + "</script>\n");
        }
        out.write("</html>\n");
    }

    /** What {@code describe} says of an experiment's first point. */
    private String withoutSimulation(StudyResults study) {
        PointSummary first = study.points().get(0);
        TextStyle plain = new TextStyle(false);
        return FabricDiagrams.configuration(contents.configurations().get(first.firstRun()), study.firstRun(first))
                .filter(point -> point.settings().has(Configuration.EXPERIMENT))
                .flatMap(point -> ProblemSite.attempt(() -> FabricTables.of(
                                List.of(planner.fabric(NetworkSpec.of(point.settings()), ProblemSite.root())), plain)
                        + BandwidthTables.ofLoads(List.of(ExperimentLoads.of(point, planner)), plain)))
                .map(text -> "<details><summary>Bisection and busiest links, without a simulation</summary><pre>"
                        + escape(text) + "</pre></details>\n")
                .orElse("");
    }

    private List<Chart> charts(StudyResults study) {
        if (study.isQueue()) {
            return new SweepCharts(study, contents.missingOf(study)).ofQueue();
        }
        List<Chart> charts = new ArrayList<>();
        if (!study.isLayout()) {
            SweepCharts sweep = new SweepCharts(study, contents.missingOf(study));
            DesignChoice.of(study).ifPresent(choice -> charts.add(DesignCharts.of(choice, study.timeUnit())));
            charts.addAll(sweep.ofJobs());
            charts.add(JobTimeline.of(study));
            charts.addAll(sweep.ofExperiment());
            sweep.borrowing().ifPresent(charts::add);
            charts.addAll(new RunCharts(study).all());
        }
        charts.addAll(FabricDiagrams.of(study, contents.configurations(), planner));
        return charts;
    }

    /** No {@code <} stands in the data, so no text can end its element. */
    private static void write(List<Chart> charts, Writer out) throws IOException {
        out.write("<div class=\"charts\">\n");
        for (Chart chart : charts) {
            if (!chart.views().isEmpty()) {
                out.write("<figure><script type=\"application/json\">"
                        + Json.compact(chart).replace("<", "\\u003c") + "</script>");
                for (Chart.View view : chart.views()) {
                    out.write(view instanceof Drawing drawing ? "<template>" + drawing.svg() + "</template>" : "");
                }
                out.write("</figure>\n");
            }
        }
        out.write("</div>\n");
    }

    static String escape(String text) {
        return HtmlEscapers.htmlEscaper().escape(text);
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(requireNonNull(HtmlReport.class.getResource(name), name), UTF_8);
    }
}
