package dev.heddle.cli;

import dev.heddle.dsl.booksim.BookSimImport;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Print a self-contained model made from another tool's file.")
final class ImportCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "KIND", description = "The kind of file: booksim.")
    private Kind kind = Kind.BOOKSIM;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to import.")
    private Path file = Path.of("");

    @Parameters(index = "2..*", paramLabel = "key=value", description = "Settings that override the file's.")
    private List<String> overrides = new ArrayList<>();

    private enum Kind {
        BOOKSIM
    }

    @Override
    public Integer call() throws IOException {
        BookSimImport.Outcome outcome = switch (kind) {
            case BOOKSIM -> BookSimImport.of(file, overrides);
        };
        terminal().warn(outcome.diagnostics());
        outcome.model().ifPresent(terminal().out()::print);
        return outcome.model().isPresent() ? ExitStatus.SUCCESS : ExitStatus.FINDINGS;
    }
}
