package dev.heddle.study.report;

import dev.heddle.run.PointSummary;
import dev.heddle.study.StudyResults;
import java.util.List;
import java.util.stream.IntStream;

/** A figure of the report. The reader chooses among its views; report.js shows them. */
record Chart(String title, String note, List<View> views) {
    /** The most lines that a reader can tell apart. */
    static final int MOST_LINES = 10;

    private static final int MOST_POINTS_SHOWN = 24;

    sealed interface View permits Plot, Drawing {}

    /** Evenly spaced points of a sweep, for charts that hold much for each. */
    static List<PointSummary> sample(StudyResults study) {
        List<PointSummary> points = study.points();
        return points.size() <= MOST_POINTS_SHOWN
                ? points
                : IntStream.range(0, MOST_POINTS_SHOWN)
                        .mapToObj(i -> points.get((int) ((long) i * (points.size() - 1) / (MOST_POINTS_SHOWN - 1))))
                        .toList();
    }

    /** Says what of the study such a chart leaves out. */
    static String sampleNote(StudyResults study) {
        return (study.mostRuns() > 1 ? " Of the first seed." : "")
                + (study.points().size() > MOST_POINTS_SHOWN
                        ? " " + MOST_POINTS_SHOWN + " of the " + study.points().size() + " points are shown."
                        : "");
    }
}
