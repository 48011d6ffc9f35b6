package dev.heddle.maven;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.dsl.syntax.TolerantReader;
import dev.heddle.run.PointSummary;
import dev.heddle.study.JunitXml;
import dev.heddle.study.ParallelJobs;
import dev.heddle.study.StudyResults;
import dev.heddle.study.executor.ResultFolderRunner;
import dev.heddle.study.executor.ThreadExecutor;
import dev.heddle.study.text.ResultTables;
import dev.heddle.study.text.TextStyle;
import dev.heddle.value.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Runs the studies of the models. A failed expectation, a deadlock or an unfinished job fails the build. */
@Mojo(name = "run", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public final class RunMojo extends ModelsMojo {
    /** Each model gets a result folder within it, and a file of JUnit XML. */
    @Parameter(property = "heddle.results", defaultValue = "${project.build.directory}/heddle-results")
    private File results = new File("");

    /** The threads to use; one for each core if this is 0. */
    @Parameter(property = "heddle.threads")
    private int threads;

    @Override
    int work() throws IOException, InterruptedException {
        if (threads < 0) {
            throw new UsageException("`threads` must be at least 0", "");
        }
        LoggedProgress progress = new LoggedProgress(getLog());
        ParallelJobs jobs =
                new ParallelJobs(threads == 0 ? Runtime.getRuntime().availableProcessors() : threads, progress);
        return forEachModel(jobs, (model, name) -> {
            Path junit = results.toPath().resolve("TEST-" + name.replace(File.separatorChar, '.') + ".xml");
            Files.deleteIfExists(junit);
            List<Configuration> runs = model.runs(Optional.empty());
            return new ResultFolderRunner(results.toPath().resolve(name), model.planner(), progress)
                    .run(
                            String.valueOf(model.file().getFileName()),
                            model.warnings(),
                            runs,
                            new ThreadExecutor(model.planner(), jobs),
                            (all, points) -> {
                                List<StudyResults> studies = StudyResults.of(points, all);
                                ResultTables.of(studies, new TextStyle(false))
                                        .lines()
                                        .forEach(getLog()::info);
                                TextFiles.replace(junit, out -> JunitXml.write(studies, out));
                                return logFailures(model.file(), studies);
                            });
        });
    }

    private int logFailures(Path file, List<StudyResults> studies) throws IOException {
        SourceText source = new SourceText(file.toString(), TextFiles.read(file, ModelLoader.MAX_BYTES));
        Statement root = new TolerantReader(Token.scan(source), source).root();
        int failures = 0;
        for (StudyResults study : studies) {
            Statement declaration = Stream.of("experiment", "layout", "queue")
                    .flatMap(root::all)
                    .filter(found -> found.name().orElseThrow().is(study.name()))
                    .findFirst()
                    .orElseThrow();
            for (PointSummary point :
                    study.points().stream().filter(PointSummary::failed).toList()) {
                logFailure(study, point, declaration);
                failures++;
            }
        }
        return failures;
    }

    private void logFailure(StudyResults study, PointSummary point, Statement declaration) {
        List<Statement> claims = declaration.all("expect").toList();
        IntStream.range(0, point.claims().size())
                .forEach(claim -> point.incidents(claim)
                        .forEach(failure -> log(
                                (claims.size() == point.claims().size() ? claims.get(claim) : declaration).place(),
                                "expect %s, but %s%s"
                                        .formatted(
                                                point.claims().get(claim),
                                                failure.text(),
                                                study.place(point, failure.seed())),
                                true)));
        point.incidents(PointSummary.Incident.DEADLOCK)
                .forEach(cycle -> log(declaration.place(), "deadlock" + study.place(point, cycle.seed()), true));
        point.incidents(PointSummary.Incident.UNFINISHED)
                .forEach(wait -> log(declaration.place(), wait.text() + study.place(point, wait.seed()), true));
    }
}
