package dev.heddle.study.report;

import dev.heddle.run.PointSummary;
import dev.heddle.study.StudyResults;
import dev.heddle.study.folder.FolderContents;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The head of the report: how each expectation fared, and what else a reader must know before trusting a plot. */
final class VerdictTable {
    private static final int MOST_LISTED = 5;

    private VerdictTable() {}

    static String html(FolderContents contents, List<StudyResults> studies) {
        long claims = studies.stream().flatMap(VerdictTable::claims).count();
        long failed = studies.stream()
                .flatMap(study -> claims(study).filter(claim -> failures(study, claim) > 0))
                .count();
        String headline = claims == 0
                ? "The model states no expectations"
                : failed == 0
                        ? "Every expectation holds"
                        : failed + " of " + claims + (failed == 1 ? " expectations fails" : " expectations fail");
        String rows = studies.stream().flatMap(VerdictTable::rows).collect(Collectors.joining());
        return "<h2 class=\"%s\">%s</h2>\n".formatted(failed > 0 ? "bad" : claims > 0 ? "good" : "", headline)
                + (contents.missing() == 0
                        ? ""
                        : "<p class=\"bad\">Incomplete: " + contents.missing() + " of " + contents.planned()
                                + " runs have not finished.</p>\n")
                + (rows.isEmpty()
                        ? ""
                        : "<table>\n<tr><th>Verdict<th>Study<th>Subject<th>Found\n" + rows + "</table>\n");
    }

    private static Stream<Integer> claims(StudyResults study) {
        return IntStream.range(0, study.points().get(0).claims().size()).boxed();
    }

    private static int failures(StudyResults study, int claim) {
        return study.points().stream().mapToInt(point -> point.failures(claim)).sum();
    }

    private static Stream<String> rows(StudyResults study) {
        int runs = study.points().stream().mapToInt(PointSummary::runs).sum();
        Stream<String> claims = claims(study).map(claim -> {
            String subject = "expect " + study.points().get(0).claims().get(claim);
            int failures = failures(study, claim);
            return failures == 0
                    ? row(
                            "good",
                            "holds",
                            study,
                            subject,
                            Stream.of(runs == 1 ? "in its run" : "in all " + runs + " runs"))
                    : row(
                            "bad",
                            "fails",
                            study,
                            subject,
                            Stream.concat(
                                    Stream.of("in " + failures + " of " + runs + " runs"), incidents(study, claim)));
        });
        return Stream.of(
                        claims,
                        ifAny("bad", "deadlock", study, PointSummary.Incident.DEADLOCK),
                        ifAny("doubtful", "warning", study, PointSummary.Incident.WARNING))
                .flatMap(rows -> rows);
    }

    private static Stream<String> ifAny(String style, String verdict, StudyResults study, int subject) {
        long points = study.points().stream()
                .filter(point -> point.incidents(subject).findAny().isPresent())
                .count();
        return points == 0
                ? Stream.empty()
                : Stream.of(row(
                        style,
                        verdict,
                        study,
                        points + " of " + study.points().size() + " points",
                        incidents(study, subject)));
    }

    private static Stream<String> incidents(StudyResults study, int subject) {
        return study.points().stream()
                .flatMap(point -> point.incidents(subject)
                        .limit(1)
                        .map(incident -> (study.place(point, incident.seed()) + ": ").replaceFirst("^:? ", "")
                                + incident.text().replace("\n", ", ")))
                .limit(MOST_LISTED);
    }

    private static String row(String style, String verdict, StudyResults study, String subject, Stream<String> found) {
        return "<tr><td class=\"%s\">%s<td><a href=\"#study-%s\">%3$s</a><td><code>%s</code><td>%s\n"
                .formatted(
                        style,
                        verdict,
                        HtmlReport.text(study.name()),
                        HtmlReport.text(subject),
                        found.map(HtmlReport::text).collect(Collectors.joining("<br>")));
    }
}
