package dev.heddle.cli;

import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Installation;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Spelling;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The file of a command, and the params set for it. */
final class ModelOptions {
    @Parameters(index = "+", paramLabel = "FILE", description = "A .fabric model, or a generated .json configuration.")
    private Path file = Path.of("");

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Replace a param's value, and any sweep over it.")
    private List<String> assignments = new ArrayList<>();

    ModelOptions() {}

    ModelOptions(Path file) {
        this.file = file;
    }

    Path file() {
        return file;
    }

    /** With their graphs found; empty after showing errors. */
    Optional<List<Installation>> fabrics(Preparation preparation)
            throws IOException, InterruptedException, ExecutionException {
        Analysis analysis = preparation.prepare(
                check(preparation.planner(), ModelFile::analyzeFabrics), checked -> checked.fabrics().stream());
        return analysis.hasErrors() ? Optional.empty() : Optional.of(analysis.fabrics());
    }

    /** The InfiniBand fabric of that name, or the only one; empty after showing errors. The model's warnings are not shown. */
    Optional<FabricPlan> subnet(Preparation preparation, Optional<String> name)
            throws IOException, InterruptedException, ExecutionException {
        return fabrics(preparation.showingErrorsOnly()).map(fabrics -> {
            List<FabricPlan> subnets = preparation
                    .plans(fabrics)
                    .filter(fabric -> fabric.subnet().isPresent())
                    .toList();
            List<FabricPlan> meant = subnets.stream()
                    .filter(fabric -> name.map(fabric.name()::equals).orElse(true))
                    .toList();
            if (meant.size() != 1) {
                throw new ModelFile.BadRequest(
                        file
                                + (meant.isEmpty()
                                        ? " holds no InfiniBand fabric"
                                                + name.map(given -> " `" + given + "`")
                                                        .orElse("")
                                        : " holds several InfiniBand fabrics"),
                        subnets.isEmpty()
                                ? FabricSchema.NEEDS_STANDARD
                                : "`diff --fabric` can "
                                        + Spelling.choices(subnets.stream()
                                                .map(FabricPlan::name)
                                                .toList()));
            }
            return meant.get(0);
        });
    }

    /** A model is checked in the given way. */
    Preparation.Check check(Planner planner, BiFunction<ModelFile, Planner, Analysis> way) throws IOException {
        if (!Inputs.isConfiguration(file)) {
            ModelFile model = model();
            return () -> way.apply(model, planner);
        }
        if (!assignments.isEmpty()) {
            throw new ModelFile.BadRequest(
                    "--set: a generated configuration has no params left to set", "set them on the model");
        }
        return () -> Inputs.configuration(file, planner);
    }

    private ModelFile model() throws IOException {
        if (Inputs.isOpenSm(file) && !TextFiles.read(file, TextFiles.MAX_BYTES).contains("{")) {
            throw new ModelFile.BadRequest(
                    file + " holds OpenSM's options, not a model", "`heddle check` and `heddle import opensm` read it");
        }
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
