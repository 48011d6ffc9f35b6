package dev.heddle.cli;

import dev.heddle.dsl.FileFormatting;
import dev.heddle.dsl.ModelFolders;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fmt",
        description = "Lay models out in the standard way, in place. A file with a syntax error is left as it is.")
final class FormatCommand extends Subcommand {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Models, or folders to search for .fabric files.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--check",
            description = "Change nothing; name the files that would change, and exit with 1 if any would.")
    private boolean onlyCheck;

    @Override
    public Integer call() throws IOException {
        boolean clean = true;
        for (Path file : ModelFolders.expand(paths)) {
            clean &= format(file);
        }
        return clean ? ExitStatus.SUCCESS : ExitStatus.FINDINGS;
    }

    private boolean format(Path file) throws IOException {
        FileFormatting formatting = FileFormatting.of(file);
        terminal().printDiagnostics(formatting.errors());
        if (!formatting.changesFile()) {
            return formatting.errors().isEmpty();
        }
        if (!onlyCheck) {
            formatting.write();
        }
        terminal().out().println(file + (onlyCheck ? " is not formatted" : " formatted"));
        return !onlyCheck;
    }
}
