package dev.heddle.maven;

import dev.heddle.dsl.InvalidInputException;
import dev.heddle.dsl.ModelFolders;
import dev.heddle.dsl.ModelInput;
import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.plan.DesignSearch;
import dev.heddle.plan.Planner;
import dev.heddle.plan.SearchResults;
import dev.heddle.rule.Plural;
import dev.heddle.study.ParallelJobs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** What all goals share: the models, their params, and how findings reach Maven's log. */
abstract class ModelsMojo extends AbstractMojo {
    /** A model, or a folder that is searched for models. */
    @Parameter(property = "heddle.models", defaultValue = "${project.basedir}/src/main/heddle")
    private File models = new File("");

    /** Values for params, by their names, as a model would write them. */
    @Parameter
    private Map<String, String> params = Map.of();

    /** Leaves the goal out. */
    @Parameter(property = "heddle.skip")
    private boolean skip;

    /** Returns how many errors it has logged. */
    abstract int work() throws IOException, InterruptedException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        try {
            int errors = skip ? 0 : work();
            if (errors > 0) {
                throw new MojoFailureException("Heddle found " + Plural.of(errors, "problem") + " in " + models);
            }
        } catch (IOException | UncheckedIOException | UsageException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("Heddle was interrupted", e);
        }
    }

    final Path models() {
        return models.toPath();
    }

    final List<String> assignments() {
        return params.entrySet().stream()
                .map(param -> param.getKey() + "=" + Objects.toString(param.getValue(), ""))
                .toList();
    }

    /** In the form of the compiler's messages, which IDEs and CI services link to the source. */
    final void log(SourceLocation place, String message, boolean isError) {
        String line = "%s:[%d,%d] %s".formatted(place.source().name(), place.line(), place.column(), message);
        if (isError) {
            getLog().error(line);
        } else {
            getLog().warn(line);
        }
    }

    final void log(Diagnostic finding) {
        log(finding.place(), finding.fullMessage() + " [" + finding.rule() + "]", finding.isError());
    }

    /** What a goal does with one model, whose name is its path among the models, without the extension. */
    @FunctionalInterface
    interface ModelWork {
        /** Returns how many errors it has logged. */
        int on(ModelInput model, String name) throws IOException, InterruptedException;
    }

    /** For each model that has a study. One with errors does not keep the others from their turn. */
    final int forEachModel(ParallelJobs jobs, ModelWork work) throws IOException, InterruptedException {
        List<Path> files = ModelFolders.withStudies(models(), Optional.empty());
        Map<Path, List<String>> assigned = ModelFolders.assign(files, assignments());
        Path folder = Files.isDirectory(models()) ? models() : models().resolveSibling("");
        List<Diagnostic> findings = new ArrayList<>();
        ModelInput.Listener listener = new ModelInput.Listener() {
            @Override
            public void show(List<Diagnostic> diagnostics) {
                findings.addAll(diagnostics);
                diagnostics.forEach(ModelsMojo.this::log);
            }

            @Override
            public void search(List<DesignSearch> searches, SearchResults results) {
                jobs.search(searches, results);
            }
        };
        int errors = 0;
        for (Path file : files) {
            findings.clear();
            try {
                errors += work.on(
                        new ModelInput(file, assigned.getOrDefault(file, List.of()), new Planner(), listener),
                        folder.normalize().relativize(file).toString().replaceFirst("\\.fabric$", ""));
            } catch (InvalidInputException logged) {
                errors += (int) findings.stream().filter(Diagnostic::isError).count();
            }
        }
        return errors;
    }
}
