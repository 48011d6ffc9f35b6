package dev.heddle.cli;

import static java.util.Objects.requireNonNull;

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
}
