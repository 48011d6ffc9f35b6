package dev.heddle.cli.terminal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.interop.ci.GitHubAnnotation;
import dev.heddle.interop.ci.SarifLog;
import dev.heddle.plan.bandwidth.FailureRanking;
import dev.heddle.rule.Plural;
import dev.heddle.study.text.BandwidthTables;
import dev.heddle.study.text.TextStyle;
import dev.heddle.value.Json;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How {@code check} prints its findings: for a person, a script, a code-scanning service or a GitHub workflow. */
public enum DiagnosticFormat {
    TEXT,
    JSON,
    SARIF,
    GITHUB;

    /** Services take only findings, so their formats leave the rankings out. */
    public String of(List<Diagnostic> diagnostics, List<FailureRanking> rankings, int files, TextStyle style) {
        return switch (this) {
            case TEXT ->
                lines(diagnostics, found -> DiagnosticExcerpt.of(found, style))
                        + lines(rankings, ranking -> BandwidthTables.ofFailures(ranking, style))
                        + summary(diagnostics, files);
            case JSON -> json(diagnostics, rankings);
            case SARIF -> SarifLog.of(diagnostics);
            case GITHUB -> lines(diagnostics, GitHubAnnotation::of) + summary(diagnostics, files);
        };
    }

    private static <T> String lines(List<T> items, Function<T, String> form) {
        return items.stream().map(found -> form.apply(found) + "\n").collect(Collectors.joining());
    }

    private static String summary(List<Diagnostic> diagnostics, int files) {
        long errors = diagnostics.stream().filter(Diagnostic::isError).count();
        return Plural.of(files, "file") + " checked: "
                + (diagnostics.isEmpty()
                        ? "no findings"
                        : Plural.of(errors, "error") + ", " + Plural.of(diagnostics.size() - errors, "warning"))
                + "\n";
    }

    private static String json(List<Diagnostic> diagnostics, List<FailureRanking> rankings) {
        ObjectNode json = Configuration.versionedJson();
        ArrayNode list = json.putArray("diagnostics");
        for (Diagnostic diagnostic : diagnostics) {
            SourceLocation place = diagnostic.place();
            ObjectNode entry = list.addObject()
                    .put("rule", diagnostic.rule().toString())
                    .put("severity", diagnostic.severity().toString())
                    .put("file", place.source().name())
                    .put("line", place.line())
                    .put("column", place.column())
                    .put("message", diagnostic.fullMessage());
            diagnostic
                    .others()
                    .forEach(other -> entry.withArrayProperty("others").add(other));
        }
        rankings.forEach(ranking -> json.withArrayProperty("failures").add(ranking.toJson()));
        return Json.write(json);
    }
}
