package dev.heddle.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.rule.Rule;
import dev.heddle.run.Version;
import dev.heddle.value.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How {@code check} prints its findings: for a person, a script, a code-scanning service or a GitHub workflow. */
enum DiagnosticFormat {
    TEXT,
    JSON,
    SARIF,
    GITHUB;

    String of(List<Diagnostic> diagnostics, int files, Style style) {
        return switch (this) {
            case TEXT -> lines(diagnostics, found -> Excerpt.of(found, style)) + summary(diagnostics, files);
            case JSON -> json(diagnostics);
            case SARIF -> sarif(diagnostics);
            case GITHUB -> lines(diagnostics, DiagnosticFormat::annotation) + summary(diagnostics, files);
        };
    }

    private static String lines(List<Diagnostic> diagnostics, Function<Diagnostic, String> form) {
        return diagnostics.stream().map(found -> form.apply(found) + "\n").collect(Collectors.joining());
    }

    private static String summary(List<Diagnostic> diagnostics, int files) {
        long errors = diagnostics.stream().filter(Diagnostic::isError).count();
        return count(files, "file") + " checked: "
                + (diagnostics.isEmpty()
                        ? "no findings"
                        : count(errors, "error") + ", " + count(diagnostics.size() - errors, "warning"))
                + "\n";
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private static String json(List<Diagnostic> diagnostics) {
        ObjectNode json = Configuration.versionedJson();
        ArrayNode list = json.putArray("diagnostics");
        for (Diagnostic diagnostic : diagnostics) {
            Place place = diagnostic.place();
            list.addObject()
                    .put("rule", diagnostic.rule().toString())
                    .put("severity", diagnostic.severity().toString())
                    .put("file", place.source().name())
                    .put("line", place.line())
                    .put("column", place.column())
                    .put("message", diagnostic.fullMessage());
        }
        return Json.write(json);
    }

    private static String sarif(List<Diagnostic> diagnostics) {
        ObjectNode json = Json.object()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = json.putArray("runs").addObject();
        ArrayNode rules = run.putObject("tool")
                .putObject("driver")
                .put("name", "Heddle")
                .put("version", Version.CURRENT)
                .putArray("rules");
        List<Rule> broken =
                diagnostics.stream().map(Diagnostic::rule).distinct().toList();
        broken.forEach(rule -> rules.addObject()
                .put("id", rule.toString())
                .putObject("shortDescription")
                .put("text", rule.summary()));
        ArrayNode results = run.put("columnKind", "utf16CodeUnits").putArray("results");
        for (Diagnostic diagnostic : diagnostics) {
            Place place = diagnostic.place();
            ObjectNode result = results.addObject()
                    .put("ruleId", diagnostic.rule().toString())
                    .put("ruleIndex", broken.indexOf(diagnostic.rule()))
                    .put("level", diagnostic.severity().toString());
            result.putObject("message").put("text", diagnostic.fullMessage());
            ObjectNode location = result.putArray("locations").addObject().putObject("physicalLocation");
            location.putObject("artifactLocation").put("uri", uri(place));
            location.putObject("region")
                    .put("startLine", place.line())
                    .put("startColumn", place.column())
                    .put("endLine", place.end().line())
                    .put("endColumn", place.end().column());
        }
        return Json.write(json);
    }

    /** Relative for a file below the working folder, which is how services find it in a repository. */
    private static String uri(Place place) {
        return Path.of("")
                .toAbsolutePath()
                .toUri()
                .relativize(Path.of(place.source().name())
                        .toAbsolutePath()
                        .normalize()
                        .toUri())
                .toString();
    }

    private static String annotation(Diagnostic diagnostic) {
        Place place = diagnostic.place();
        String file = escaped(Path.of(place.source().name()).normalize().toString())
                .replace(":", "%3A")
                .replace(",", "%2C");
        return "::" + diagnostic.severity() + " file=" + file + ",line=" + place.line() + ",col=" + place.column()
                + (place.end().line() == place.line()
                        ? ",endColumn=" + place.end().column()
                        : "")
                + ",title=" + diagnostic.rule() + "::" + escaped(diagnostic.fullMessage());
    }

    /** No text of a user's may end the command or begin another. */
    private static String escaped(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }
}
