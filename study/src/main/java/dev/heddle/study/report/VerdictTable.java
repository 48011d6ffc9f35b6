package dev.heddle.study.report;

import dev.heddle.rule.Plural;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import dev.heddle.study.LevelVerdict;
import dev.heddle.study.OverloadedLinks;
import dev.heddle.study.StudyResults;
import dev.heddle.study.folder.FolderContents;
import dev.heddle.study.folder.MissingRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The head of the report: which runs are missing or deadlocked, how each expectation fared, and what else a reader must know before trusting a plot. */
final class VerdictTable {
    private static final int MOST_SHOWN = 8;

    private VerdictTable() {}

    static String html(FolderContents contents, List<StudyResults> studies) {
        int deadlocks =
                contents.points().stream().mapToInt(PointSummary::deadlocks).sum();
        List<String> failures = new ArrayList<>();
        if (!contents.missing().isEmpty()) {
            failures.add("Incomplete: " + contents.missing().size() + " of " + contents.planned()
                    + " runs have not finished");
        }
        if (deadlocks > 0) {
            failures.add("Deadlock in " + deadlocks + " of " + Plural.of(contents.planned(), "run"));
        }
        long unfinished = contents.points().stream()
                .filter(point -> point.incidents(PointSummary.Incident.UNFINISHED)
                        .findAny()
                        .isPresent())
                .count();
        if (unfinished > 0) {
            failures.add("A job can never finish at " + Plural.of(unfinished, "point"));
        }
        String rows = Stream.of(
                        missingRows(contents),
                        studies.stream().flatMap(VerdictTable::deadlockRows),
                        studies.stream().flatMap(VerdictTable::rows))
                .flatMap(some -> some)
                .collect(Collectors.joining());
        return failures.stream().map(failure -> heading("bad", failure)).collect(Collectors.joining())
                + expectations(studies, failures.isEmpty())
                + (contents.missing().isEmpty() ? "" : "<p>The same <code>heddle run</code> completes the study.</p>\n")
                + (rows.isEmpty()
                        ? ""
                        : "<table id=\"verdicts\">\n<tr><th>Verdict<th>Study<th>Subject<th>Found\n" + rows
                                + "</table>\n")
                + warnings(contents.warnings());
    }

    /** It is green only for a study that is whole and alive. */
    private static String expectations(List<StudyResults> studies, boolean isSound) {
        long claims = studies.stream().flatMap(VerdictTable::claims).count();
        long failed = studies.stream()
                .flatMap(study -> claims(study).filter(claim -> failures(study, claim) > 0))
                .count();
        if (failed > 0) {
            return heading(
                    "bad", failed + " of " + claims + (failed == 1 ? " expectations fails" : " expectations fail"));
        }
        if (!isSound) {
            return "";
        }
        return claims == 0
                ? heading("", "The model states no expectations")
                : heading("good", "Every expectation holds");
    }

    private static String heading(String style, String text) {
        return "<h2 class=\"%s\">%s</h2>\n".formatted(style, text);
    }

    private static String warnings(List<String> warnings) {
        return warnings.isEmpty()
                ? ""
                : warnings.stream()
                        .map(warning -> "<li>" + HtmlReport.escape(warning) + "\n")
                        .collect(Collectors.joining(
                                "",
                                "<h3 class=\"doubtful\">Warnings about the model</h3>\n<ul id=\"warnings\">\n",
                                "</ul>\n"));
    }

    private static Stream<String> missingRows(FolderContents contents) {
        return contents.missing().stream()
                .collect(Collectors.groupingBy(MissingRun::study, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(study -> row(
                        "bad",
                        "missing",
                        study.getKey(),
                        Plural.of(study.getValue().size(), "run"),
                        study.getValue().stream().map(run -> run.label() + " " + run.cause())));
    }

    private static Stream<String> deadlockRows(StudyResults study) {
        List<String> runs = study.points().stream()
                .filter(point -> point.deadlocks() > 0)
                .flatMap(point -> study.runs(point)
                        .filter(run -> run.status() == RunStatus.DEADLOCK)
                        .map(run -> placed(
                                study,
                                point,
                                run.seed(),
                                "these channels wait in a cycle: " + String.join(", ", run.deadlock()))))
                .toList();
        return runs.isEmpty()
                ? Stream.empty()
                : Stream.of(row("bad", "deadlock", study.name(), Plural.of(runs.size(), "run"), runs.stream()));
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
                            study.name(),
                            subject,
                            Stream.of(runs == 1 ? "in its run" : "in all " + runs + " runs that finished"))
                    : row(
                            "bad",
                            "fails",
                            study.name(),
                            subject,
                            Stream.concat(
                                    Stream.of("in " + failures + " of " + runs + " runs"), incidents(study, claim)));
        });
        Stream<String> missed = LevelVerdict.of(study).stream()
                .filter(LevelVerdict::isMissed)
                .map(level -> level.promise().level() + " " + level.verdict() + study.place(level.point()));
        Stream<String> overloads = OverloadedLinks.of(study)
                .map(found -> (study.place(found.point()) + ": ").replaceFirst("^:? ", "") + found.describe());
        return Stream.of(
                        ifAny("bad", "unfinished", study, "jobs", incidents(study, PointSummary.Incident.UNFINISHED)),
                        claims,
                        ifAny("bad", "missed", study, "service levels", missed),
                        ifAny("doubtful", "overloaded", study, "busiest links", overloads),
                        ifAny(
                                "doubtful",
                                "warning",
                                study,
                                "measurement",
                                incidents(study, PointSummary.Incident.WARNING)))
                .flatMap(rows -> rows);
    }

    private static Stream<String> ifAny(
            String style, String verdict, StudyResults study, String subject, Stream<String> found) {
        List<String> lines = found.toList();
        return lines.isEmpty() ? Stream.empty() : Stream.of(row(style, verdict, study.name(), subject, lines.stream()));
    }

    private static Stream<String> incidents(StudyResults study, int subject) {
        return study.points().stream()
                .flatMap(point -> point.incidents(subject)
                        .limit(1)
                        .map(incident -> placed(study, point, incident.seed(), incident.text())));
    }

    private static String placed(StudyResults study, PointSummary point, long seed, String text) {
        return (study.place(point, seed) + ": ").replaceFirst("^:? ", "") + text;
    }

    /** The first few findings show at once, and the rest on a click. */
    private static String row(String style, String verdict, String study, String subject, Stream<String> found) {
        List<String> lines = found.map(HtmlReport::escape).toList();
        int shown = Math.min(MOST_SHOWN, lines.size());
        String rest = shown == lines.size()
                ? ""
                : "<details><summary>and %d more</summary>%s</details>"
                        .formatted(lines.size() - shown, String.join("<br>", lines.subList(shown, lines.size())));
        return "<tr><td class=\"%s\">%s<td><a href=\"#study-%s\">%3$s</a><td><code>%s</code><td>%s\n"
                .formatted(
                        style,
                        verdict,
                        HtmlReport.escape(study),
                        HtmlReport.escape(subject),
                        String.join("<br>", lines.subList(0, shown)) + rest);
    }
}
