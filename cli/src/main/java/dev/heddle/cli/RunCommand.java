package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.InvalidInputException;
import dev.heddle.dsl.ModelFolders;
import dev.heddle.dsl.ModelInput;
import dev.heddle.dsl.UsageException;
import dev.heddle.plan.DesignSearch;
import dev.heddle.plan.Planner;
import dev.heddle.plan.SearchResults;
import dev.heddle.run.ExitStatus;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunResults;
import dev.heddle.study.JunitXml;
import dev.heddle.study.ParallelJobs;
import dev.heddle.study.StudyResults;
import dev.heddle.study.executor.FolderOfModels;
import dev.heddle.study.executor.ResultFolderRunner;
import dev.heddle.study.executor.StoredSearches;
import dev.heddle.study.executor.ThreadExecutor;
import dev.heddle.study.text.ResultTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Check a model, or each in a folder, then run its studies.")
final class RunCommand extends Subcommand {
    @Mixin
    private StudyOptions studies = new StudyOptions();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Store the configurations, results, CSV tables and report.html there. Runs that it already holds are not repeated.")
    private @Nullable Path out;

    @Option(names = "--threads", paramLabel = "N", description = "Threads to use; by default one per core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--format",
            paramLabel = "text|json|junit",
            description = "How to print the results; text by default.")
    private ResultFormat format = ResultFormat.TEXT;

    @Mixin
    private ExecutorOptions executor = new ExecutorOptions();

    /** Of the model that is being run. */
    private Optional<Path> resultFolder = Optional.empty();

    private enum ResultFormat {
        TEXT,
        JSON,
        JUNIT
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (threads < 1) {
            throw new UsageException("--threads must be at least 1", "");
        }
        executor.check(out != null);
        Optional<FolderOfModels> folder = FolderOfModels.at(studies.model().file());
        if (folder.isPresent()) {
            return runAll(folder.get());
        }
        resultFolder = Optional.ofNullable(out);
        return run(studies.model().open(this, new Planner()), this::print);
    }

    private int run(ModelInput model, ResultFolderRunner.ResultPrinter printer)
            throws IOException, InterruptedException {
        List<Configuration> runs = model.runs(studies.study());
        ThreadExecutor local = new ThreadExecutor(model.planner(), jobs());
        if (resultFolder.isEmpty()) {
            RunResults results = local.executeInMemory(runs);
            return printer.print(results, results.points());
        }
        return new ResultFolderRunner(resultFolder.get(), model.planner(), terminal())
                .run(
                        String.valueOf(model.file().getFileName()),
                        model.warnings(),
                        runs,
                        executor.choose(local, terminal()),
                        printer);
    }

    /** A model with errors does not keep the others from running. */
    private int runAll(FolderOfModels folder) throws IOException, InterruptedException {
        List<Path> models = ModelFolders.withStudies(studies.model().file(), studies.study());
        Map<Path, List<String>> assigned =
                ModelFolders.assign(models, studies.model().assignments());
        int status = ExitStatus.SUCCESS;
        for (Path file : models) {
            resultFolder = Optional.ofNullable(out).map(all -> folder.resultFolder(all, file));
            try {
                status = Math.max(
                        status,
                        run(open(file, assigned.getOrDefault(file, List.of()), new Planner()), (results, points) -> {
                            folder.add(file, results);
                            return ExitStatus.SUCCESS;
                        }));
            } catch (InvalidInputException shown) {
                status = Math.max(status, ExitStatus.FINDINGS);
            }
        }
        return Math.max(status, print(folder.results(), folder.results().points()));
    }

    @Override
    void search(List<DesignSearch> searches, SearchResults results) {
        resultFolder.ifPresentOrElse(
                folder -> new StoredSearches(folder, jobs()).search(searches, results),
                () -> jobs().search(searches, results));
    }

    private ParallelJobs jobs() {
        return new ParallelJobs(threads, terminal());
    }

    private int print(RunResults results, List<PointSummary> points) throws IOException {
        switch (format) {
            case TEXT ->
                terminal()
                        .out()
                        .print(ResultTables.of(
                                StudyResults.of(points, results), terminal().outStyle()));
            case JSON -> results.writeJson(points, terminal().out());
            case JUNIT ->
                JunitXml.write(StudyResults.of(points, results), terminal().out());
        }
        terminal().out().flush();
        return ExitStatus.of(points);
    }
}
