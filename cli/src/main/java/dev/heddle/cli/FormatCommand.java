package dev.heddle.cli;

import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.formatting.Formatter;
import dev.heddle.dsl.syntax.ModelFiles;
import dev.heddle.dsl.syntax.SyntaxErrors;
import dev.heddle.run.ExitStatus;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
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
        for (Path file : Inputs.files(paths)) {
            clean &= format(file);
        }
        return clean ? ExitStatus.SUCCESS : ExitStatus.FINDINGS;
    }

    private boolean format(Path file) throws IOException {
        String text = TextFiles.readWithMark(file, ModelFiles.MAX_BYTES);
        XtextResource model = ModelFiles.parse(
                HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class), file, file.toString(), text);
        Optional<String> formatted = Formatter.format(model);
        if (formatted.isEmpty()) {
            terminal().warn(SyntaxErrors.first(model).stream().toList());
            return false;
        }
        if (formatted.get().equals(text)) {
            return true;
        }
        if (!onlyCheck) {
            TextFiles.rewrite(file, formatted.get());
        }
        terminal().out().println(file + (onlyCheck ? " is not formatted" : " formatted"));
        return !onlyCheck;
    }
}
