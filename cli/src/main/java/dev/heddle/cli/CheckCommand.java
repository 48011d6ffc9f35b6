package dev.heddle.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Severity;
import dev.heddle.run.ExitStatus;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Make every static check that run makes, at every sweep point.")
final class CheckCommand extends Subcommand {
    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "Models, configurations, or folders to search for .fabric files.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--format", paramLabel = "text|json", description = "How to print the findings; text by default.")
    private Format format = Format.TEXT;

    @Option(
            names = "--fail-on",
            paramLabel = "error|warning",
            description = "The least severity that makes the exit status 1; error by default.")
    private Severity failOn = Severity.ERROR;

    @Option(
            names = "--each-link-failure",
            description = "Also try the loss of each link between switches, one at a time.")
    private boolean eachLinkFailure;

    @Override
    public Integer call() throws IOException {
        List<Path> files = Inputs.files(paths);
        // A file that several others import is checked with each, but its findings are shown once.
        Map<String, Diagnostic> found = new LinkedHashMap<>();
        for (Path file : files) {
            Planner planner = new Planner(eachLinkFailure ? Set.of(Planner.Option.EACH_LINK_FAILURE) : Set.of());
            Analysis analysis = Inputs.isConfiguration(file)
                    ? Inputs.configuration(file, planner)
                    : ModelFile.load(file).analyze(planner);
            analysis.diagnostics()
                    .forEach(diagnostic -> found.putIfAbsent(diagnostic.place() + diagnostic.message(), diagnostic));
        }
        List<Diagnostic> diagnostics = List.copyOf(found.values());
        terminal().out().print(format == Format.JSON ? json(diagnostics) : text(diagnostics, files.size()));
        return diagnostics.stream().anyMatch(diagnostic -> diagnostic.isError() || failOn == Severity.WARNING)
                ? ExitStatus.FINDINGS
                : ExitStatus.SUCCESS;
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

    private String text(List<Diagnostic> diagnostics, int files) {
        long errors = diagnostics.stream().filter(Diagnostic::isError).count();
        String summary = diagnostics.isEmpty()
                ? "no findings"
                : count(errors, "error") + ", " + count(diagnostics.size() - errors, "warning");
        return diagnostics.stream()
                        .map(diagnostic -> Excerpt.of(diagnostic, terminal().outStyle()) + "\n")
                        .collect(joining())
                + count(files, "file") + " checked: " + summary + "\n";
    }

    private static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
