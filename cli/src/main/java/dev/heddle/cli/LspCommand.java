package dev.heddle.cli;

import dev.heddle.cli.terminal.Terminal;
import dev.heddle.dsl.lsp.HeddleLanguageServer;
import dev.heddle.run.ExitStatus;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "lsp", description = "Serve an editor: the Language Server Protocol on standard input and output.")
final class LspCommand extends Subcommand {
    @Option(names = "--stdio", hidden = true, description = "Some clients add it; there is no other transport.")
    boolean stdio;

    @Option(
            names = "--clientProcessId",
            paramLabel = "PID",
            description = "The editor's process. The server ends when it does.")
    Optional<Long> editor = Optional.empty();

    @Override
    public Integer call() {
        return HeddleLanguageServer.serve(System.in, System.out, editor, LspCommand::printed)
                ? ExitStatus.SUCCESS
                : ExitStatus.FINDINGS;
    }

    private static String printed(List<String> line) {
        StringWriter text = new StringWriter();
        PrintWriter both = new PrintWriter(text);
        Heddle.execute(new Terminal(both, both, false, false, false), line.toArray(String[]::new));
        return text.toString();
    }
}
