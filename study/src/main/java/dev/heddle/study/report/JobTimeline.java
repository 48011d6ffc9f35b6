package dev.heddle.study.report;

import dev.heddle.metric.job.RankTimeline;
import dev.heddle.run.PointSummary;
import dev.heddle.study.StudyResults;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** When each of some ranks of a job did each of its steps. */
final class JobTimeline {
    private JobTimeline() {}

    static Chart of(StudyResults study) {
        return new Chart(
                "Timeline of the ranks",
                "The first steps of up to 16 ranks, and of the slowest." + Chart.sampleNote(study),
                Chart.sample(study).stream()
                        .flatMap(point -> views(study, point))
                        .toList());
    }

    private static Stream<Chart.View> views(StudyResults study, PointSummary point) {
        return study.firstRun(point).timelines().stream()
                .collect(Collectors.groupingBy(RankTimeline::job, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .flatMap(job -> plot(
                                job.getKey() + (study.swept().isEmpty() ? "" : ", " + study.label(point)),
                                job.getValue(),
                                study.timeUnit())
                        .paged());
    }

    /** A line for each kind of step. */
    private static Plot plot(String label, List<RankTimeline> ranks, String timeUnit) {
        Map<String, List<Plot.Dot>> steps = new LinkedHashMap<>();
        for (int row = 0; row < ranks.size(); row++) {
            for (RankTimeline.Span span : ranks.get(row).spans()) {
                double half = (span.end() - span.start()) / 2;
                steps.computeIfAbsent(span.step(), step -> new ArrayList<>())
                        .add(new Plot.Dot(row, span.start() + half, half, ""));
            }
        }
        return new Plot(
                label,
                Plot.Kind.SPANS,
                new Plot.Axis(
                        "",
                        false,
                        ranks.stream()
                                .map(rank -> rank.rank() + " on " + rank.host())
                                .toList()),
                Plot.Axis.linear("time (" + timeUnit + ")"),
                steps.entrySet().stream()
                        .map(step -> new Plot.Line(step.getKey(), step.getValue()))
                        .toList(),
                List.of());
    }
}
