package dev.heddle.cli;

import dev.heddle.cli.terminal.DiagnosticFormat;
import dev.heddle.dsl.ModelInput;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.interop.FileChecker;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Severity;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Make every static check that run makes, at every sweep point.")
final class CheckCommand extends Subcommand {
    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description =
                    "Models, configurations, OpenSM's options, partitions and QoS policy, Slurm's topology.conf, or folders to search for these.")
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
                    "The fabric that OpenSM's files are for. Without it, ports have 8 lanes and tables of 8 entries.")
    private @Nullable Path cluster;

    @Mixin
    private ParamOptions params = new ParamOptions();

    @Option(
            names = "--fail-on",
            paramLabel = "error|warning",
            description = "The least severity that makes the exit status 1; error by default.")
    private Severity failOn = Severity.ERROR;

    @Option(
            names = "--each-link-failure",
            description =
                    "Also try the loss of each switch and each link between switches, and rank them by the bandwidth lost.")
    private boolean eachLinkFailure;

    @Override
    public Integer call() throws IOException {

        Optional<ModelInput> subnet =
                cluster == null ? Optional.empty() : Optional.of(open(cluster, List.of(), new Planner()));
        FileChecker.Result result = new FileChecker(subnet, eachLinkFailure, params.assignments()).check(paths);
        List<Diagnostic> diagnostics = result.diagnostics();
        terminal()
                .out()
                .print(format.of(
                        diagnostics,
                        result.rankings(),
                        result.filesChecked(),
                        terminal().outStyle()));
        // A check that read no file must not pass.
        return result.filesChecked() == 0
                        || diagnostics.stream()
                                .anyMatch(diagnostic -> diagnostic.isError() || failOn == Severity.WARNING)
                ? ExitStatus.FINDINGS
                : ExitStatus.SUCCESS;
    }
}
