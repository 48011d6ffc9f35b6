package dev.heddle.cli;

import dev.heddle.dsl.ModelInput;
import dev.heddle.plan.Planner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The file of a command, and the params set for it. */
final class ModelOptions {
    @Parameters(index = "+", paramLabel = "FILE", description = "A .fabric model, or a generated .json configuration.")
    private Path file = Path.of("");

    @Mixin
    private ParamOptions params = new ParamOptions();

    Path file() {
        return file;
    }

    List<String> assignments() {
        return params.assignments();
    }

    ModelInput open(Subcommand command, Planner planner) throws IOException {
        return command.open(file, assignments(), planner);
    }
}
