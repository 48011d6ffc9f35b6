package dev.heddle.cli;

import static java.util.Objects.requireNonNull;

import dev.heddle.cli.terminal.Terminal;
import dev.heddle.dsl.ModelInput;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.interop.FileKind;
import dev.heddle.plan.DesignSearch;
import dev.heddle.plan.Planner;
import dev.heddle.plan.SearchResults;
import dev.heddle.study.ParallelJobs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command of {@code heddle}; it returns an {@link ExitStatus}. */
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    private @Nullable Heddle heddle;

    final Terminal terminal() {
        return requireNonNull(heddle).terminal();
    }

    /** On every core, unless a command overrides this. */
    void search(List<DesignSearch> searches, SearchResults results) {
        new ParallelJobs(Runtime.getRuntime().availableProcessors(), terminal()).search(searches, results);
    }

    /** A model whose diagnostics and searches show on the terminal. */
    final ModelInput open(Path file, List<String> assignments, Planner planner) throws IOException {
        return new ModelInput(FileKind.requireModel(file), assignments, planner, new ModelInput.Listener() {
            @Override
            public void show(List<Diagnostic> diagnostics) {
                terminal().printDiagnostics(diagnostics);
            }

            @Override
            public void search(List<DesignSearch> searches, SearchResults results) {
                Subcommand.this.search(searches, results);
            }
        });
    }
}
