package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.Installation;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which runs a command is about. */
final class StudyOptions {
    @Mixin
    private ModelOptions model = new ModelOptions();

    @Option(names = "--study", paramLabel = "NAME", description = "Only this study.")
    private @Nullable String study;

    ModelOptions model() {
        return model;
    }

    boolean namesOne() {
        return study != null;
    }

    /** At least one run; or none, after showing the errors. */
    List<Configuration> runs(Preparation preparation) throws IOException, InterruptedException, ExecutionException {
        return points(
                        preparation,
                        point -> true,
                        "study",
                        "add an `experiment`, a `layout` or a `queue`, or look at its fabrics with `heddle describe`")
                .orElse(List.of())
                .stream()
                .flatMap(point -> point.runs().stream())
                .toList();
    }

    /** At least one sweep point of the wanted kind; empty after showing errors. */
    Optional<List<Configuration>> points(
            Preparation preparation, Predicate<Configuration> kind, String noun, String hint)
            throws IOException, InterruptedException, ExecutionException {
        Predicate<Configuration> wanted =
                kind.and(point -> study == null || point.study().equals(study));
        Analysis analysis = preparation.prepare(
                model.check(
                        preparation.planner(),
                        (file, planner) -> study == null ? file.analyze(planner) : file.analyzeStudy(study, planner)),
                checked -> checked.configurations().stream()
                        .filter(wanted)
                        .flatMap(point -> Installation.of(point).stream()));
        if (analysis.hasErrors()) {
            return Optional.empty();
        }
        List<Configuration> points =
                analysis.configurations().stream().filter(wanted).toList();
        if (points.isEmpty()) {
            throw new ModelFile.BadRequest(
                    model.file() + " holds no " + noun + (study == null ? "" : " `" + study + "`"), hint);
        }
        return Optional.of(points);
    }
}
