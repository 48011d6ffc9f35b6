package dev.heddle.cli;

import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.Planner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The file of a command, and the params set for it. */
final class ModelOptions {
    @Parameters(index = "0", paramLabel = "FILE", description = "A .fabric model, or a generated .json configuration.")
    private Path file = Path.of("");

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Replace a param's value, and any sweep over it.")
    private List<String> assignments = new ArrayList<>();

    Path file() {
        return file;
    }

    /** Checks the file in the given way, and shows what that finds. */
    Analysis analyze(Planner planner, Terminal terminal, Function<ModelFile, Analysis> check) throws IOException {
        if (Inputs.isConfiguration(file) && !assignments.isEmpty()) {
            throw new ModelFile.BadRequest(
                    "--set: a generated configuration has no params left to set", "set them on the model");
        }
        Analysis analysis = Inputs.isConfiguration(file) ? Inputs.configuration(file, planner) : check.apply(model());
        terminal.warn(analysis.diagnostics());
        return analysis;
    }

    private ModelFile model() throws IOException {
        ModelFile model = ModelFile.load(file);
        for (String assignment : assignments) {
            int equals = assignment.indexOf('=');
            if (equals < 0) {
                throw new ModelFile.BadRequest("--set: expected NAME=VALUE, but found `" + assignment + "`", "");
            }
            model.set(assignment.substring(0, equals).strip(), assignment.substring(equals + 1));
        }
        return model;
    }
}
