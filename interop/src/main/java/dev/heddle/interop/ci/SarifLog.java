package dev.heddle.interop.ci;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.rule.Rule;
import dev.heddle.run.Version;
import dev.heddle.value.Json;
import dev.heddle.value.TextFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** Diagnostics as SARIF 2.1.0, which code-scanning services read. */
public final class SarifLog {
    private SarifLog() {}

    public static String of(List<Diagnostic> diagnostics) {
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
        broken.forEach(rule -> describe(rule, rules.addObject()));
        Multiset<String> seen = HashMultiset.create();
        ArrayNode results = run.put("columnKind", "utf16CodeUnits").putArray("results");
        for (Diagnostic diagnostic : diagnostics) {
            SourceLocation place = diagnostic.place();
            ObjectNode result = results.addObject()
                    .put("ruleId", diagnostic.rule().toString())
                    .put("ruleIndex", broken.indexOf(diagnostic.rule()))
                    .put("level", diagnostic.severity().toString());
            result.putObject("message").put("text", diagnostic.fullMessage());
            result.putObject("partialFingerprints").put("primaryLocationLineHash", fingerprint(diagnostic, seen));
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

    private static void describe(Rule rule, ObjectNode json) {
        json.put("id", rule.toString());
        json.putObject("shortDescription").put("text", rule.summary().split("(?<=\\.) (?=[A-Z])", 2)[0]);
        json.putObject("fullDescription").put("text", rule.summary());
        json.putObject("help").put("text", rule.summary() + " See `heddle explain " + rule + "`.");
        json.putObject("defaultConfiguration").put("level", rule.severity().toString());
    }

    /** Stays the same when the line moves or is indented anew. A counter tells equal lines of one file apart. */
    private static String fingerprint(Diagnostic diagnostic, Multiset<String> seen) {
        String identity = String.join(
                "\n",
                diagnostic.rule().toString(),
                uri(diagnostic.place()),
                TextFiles.words(diagnostic.place().lineText()));
        return Hashing.farmHashFingerprint64().hashString(identity, StandardCharsets.UTF_8) + ":"
                + (seen.add(identity, 1) + 1);
    }

    /** Relative for a file below the working folder, which is how services find it in a repository. */
    private static String uri(SourceLocation place) {
        return Path.of("")
                .toAbsolutePath()
                .toUri()
                .relativize(Path.of(place.source().name())
                        .toAbsolutePath()
                        .normalize()
                        .toUri())
                .toString();
    }
}
