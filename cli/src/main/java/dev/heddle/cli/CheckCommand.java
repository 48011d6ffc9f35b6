package dev.heddle.cli;

import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.opensm.OpenSmFile;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Severity;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Make every static check that run makes, at every sweep point.")
final class CheckCommand extends Subcommand {
    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "Models, configurations, OpenSM's .conf files, or folders to search for .fabric files.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "text|json|sarif|github",
            description = "How to print the findings; text by default.")
    private DiagnosticFormat format = DiagnosticFormat.TEXT;

    @Option(
            names = "--on",
            paramLabel = "MODEL",
            description =
                    "The fabric that an opensm.conf is for. Without it, ports have 8 lanes and tables of 8 entries.")
    private @Nullable Path cluster;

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
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        List<Path> files = Inputs.files(paths);
        Optional<FabricPlan> fabric = Optional.empty();
        if (cluster != null) {
            if (files.stream().noneMatch(Inputs::isOpenSm)) {
                throw new ModelFile.BadRequest("--on is for checking an opensm.conf", "");
            }
            fabric = new ModelOptions(cluster).subnet(new Preparation(terminal()), Optional.empty());
            if (fabric.isEmpty()) {
                return ExitStatus.FINDINGS;
            }
        }
        // A file that several others import is checked with each, but its findings are shown once.
        Map<String, Diagnostic> found = new LinkedHashMap<>();
        for (Path file : files) {
            (Inputs.isOpenSm(file) ? new OpenSmFile(file).check(fabric) : check(file))
                    .forEach(diagnostic -> found.putIfAbsent(diagnostic.place() + diagnostic.message(), diagnostic));
        }
        List<Diagnostic> diagnostics = List.copyOf(found.values());
        terminal().out().print(format.of(diagnostics, files.size(), terminal().outStyle()));
        return diagnostics.stream().anyMatch(diagnostic -> diagnostic.isError() || failOn == Severity.WARNING)
                ? ExitStatus.FINDINGS
                : ExitStatus.SUCCESS;
    }

    private List<Diagnostic> check(Path file) throws IOException {
        Planner planner = new Planner(eachLinkFailure ? Set.of(Planner.Option.EACH_LINK_FAILURE) : Set.of());
        return (Inputs.isConfiguration(file)
                        ? Inputs.configuration(file, planner)
                        : ModelFile.load(file).analyze(planner))
                .diagnostics();
    }
}
