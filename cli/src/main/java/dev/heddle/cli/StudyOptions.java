package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.Planner;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which runs a command is about. */
final class StudyOptions {
    @Mixin
    private ModelOptions model = new ModelOptions();

    @Option(names = "--study", paramLabel = "NAME", description = "Only this study.")
    private @Nullable String study;

    /** At least one run; or none, after showing the errors. */
    List<Configuration> runs(Planner planner, Terminal terminal) throws IOException {
        Analysis analysis = model.analyze(
                planner, terminal, file -> study == null ? file.analyze(planner) : file.analyzeStudy(study, planner));
        if (analysis.hasErrors()) {
            return List.of();
        }
        List<Configuration> runs = analysis.runs().stream()
                .filter(run -> study == null || run.study().equals(study))
                .toList();
        if (runs.isEmpty()) {
            throw new ModelFile.BadRequest(
                    model.file() + " holds no study" + (study == null ? "" : " `" + study + "`"),
                    "add an `experiment` or a `queue`, or look at its fabrics with `heddle describe`");
        }
        return runs;
    }
}
