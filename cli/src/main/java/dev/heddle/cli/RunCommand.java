package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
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
import dev.heddle.study.executor.ResultFolderRunner;
import dev.heddle.study.executor.StoredSearches;
import dev.heddle.study.executor.ThreadExecutor;
import dev.heddle.study.text.ResultTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Check a model, then run its studies.")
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
        ModelInput model = studies.model().open(this, new Planner());
        List<Configuration> runs = model.runs(studies.study());
        ThreadExecutor local = new ThreadExecutor(model.planner(), jobs());
        if (out == null) {
            RunResults results = local.executeInMemory(runs);
            return print(results, results.points());
        }
        return new ResultFolderRunner(out, model.planner(), terminal())
                .run(
                        String.valueOf(model.file().getFileName()),
                        model.warnings(),
                        runs,
                        executor.choose(local, terminal()),
                        this::print);
    }

    @Override
    void search(List<DesignSearch> searches, SearchResults results) {
        if (out == null) {
            jobs().search(searches, results);
        } else {
            new StoredSearches(out, jobs()).search(searches, results);
        }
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
