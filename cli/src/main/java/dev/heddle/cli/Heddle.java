package dev.heddle.cli;

import static java.util.Objects.requireNonNull;

import dev.heddle.cli.terminal.Terminal;
import dev.heddle.cli.terminal.UsageErrors;
import dev.heddle.dsl.InvalidInputException;
import dev.heddle.dsl.UsageException;
import dev.heddle.run.ExitStatus;
import dev.heddle.run.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ServiceConfigurationError;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point, and the one place where a failure becomes a message and an exit status. */
@Command(
        name = "heddle",
        description = "Checks and simulates interconnection networks described in .fabric files.",
        mixinStandardHelpOptions = true,
        versionProvider = Heddle.Release.class,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            RunCommand.class,
            ReportCommand.class,
            CheckCommand.class,
            GenerateCommand.class,
            DescribeCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            DiffCommand.class,
            CompareCommand.class,
            FormatCommand.class,
            ExplainCommand.class,
            LspCommand.class
        })
public final class Heddle {
    @Option(
            names = "--debug",
            scope = CommandLine.ScopeType.INHERIT,
            description = "Print the stack trace of a failure.")
    private boolean debug;

    private final Terminal terminal;

    private Heddle(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        System.exit(execute(Terminal.system(), arguments));
    }

    public static int execute(Terminal terminal, String... arguments) {
        Heddle heddle = new Heddle(terminal);
        CommandLine commands = new CommandLine(heddle)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, given) -> heddle.misused(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> heddle.fail(failure));
        int status;
        try {
            status = commands.execute(arguments);
        } catch (OutOfMemoryError | StackOverflowError | ServiceConfigurationError failure) {
            status = heddle.fail(failure);
        }
        if (terminal.out().checkError()) {
            status = heddle.fail(new IOException("cannot write to the standard output"));
        }
        terminal.err().flush();
        return status;
    }

    Terminal terminal() {
        return terminal;
    }

    /** In the form of every other error, with a pointer to the help in place of all of it. */
    private int misused(CommandLine.ParameterException failure) {
        terminal.err().println("error: " + UsageErrors.explain(failure));
        return ExitStatus.FAILURE;
    }

    private int fail(Throwable failure) {
        if (failure instanceof InvalidInputException) {
            return ExitStatus.FINDINGS;
        }
        terminal.err().println("error: " + explain(failure));
        if (debug) {
            failure.printStackTrace(terminal.err());
        }
        return ExitStatus.FAILURE;
    }

    private static String explain(Throwable failure) {
        if (failure instanceof UncheckedIOException unchecked) {
            return explain(requireNonNull(unchecked.getCause()));
        }
        if (failure instanceof IOException || failure instanceof UsageException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof ServiceConfigurationError) {
            return "an extension on the class path cannot be used: " + failure.getMessage();
        }
        if (failure instanceof OutOfMemoryError) {
            return "out of memory; use fewer --threads, or give Java more with HEDDLE_JAVA_OPTS=-Xmx16g";
        }
        return "an internal error (" + failure + "); run again with --debug, and please report it";
    }

    static final class Release implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"heddle " + Version.CURRENT};
        }
    }
}
