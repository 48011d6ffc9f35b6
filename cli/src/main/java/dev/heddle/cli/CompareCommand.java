package dev.heddle.cli;

import dev.heddle.dsl.UsageException;
import dev.heddle.plan.Planner;
import dev.heddle.run.ExitStatus;
import dev.heddle.run.RunResults;
import dev.heddle.study.ParallelJobs;
import dev.heddle.study.StudyResults;
import dev.heddle.study.compare.ResultComparison;
import dev.heddle.study.executor.ResultFolderRunner;
import dev.heddle.study.executor.ThreadExecutor;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "List the metrics that differ between two result folders or two models.")
final class CompareCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "OLD", description = "A result folder, or a model to run.")
    private Path old = Path.of("");

    @Parameters(index = "1", paramLabel = "NEW", description = "The same.")
    private Path now = Path.of("");

    @Option(names = "--tolerance", paramLabel = "PERCENT", description = "The change that is allowed; 5%% by default.")
    private String tolerance = "5%";

    @Option(
            names = "--format",
            paramLabel = "text|json",
            description = "How to print the differences; text by default.")
    private OutputFormat format = OutputFormat.TEXT;

    @Override
    public Integer call() throws IOException {
        if (!tolerance.matches("0|\\d{1,6}(\\.\\d{1,9})? ?%")) {
            throw new UsageException(
                    "--tolerance must be a percentage, but is `" + tolerance + "`",
                    "write, for example, --tolerance 2.5%");
        }
        ResultComparison comparison = new ResultComparison(
                studies(old),
                studies(now),
                new BigDecimal(tolerance.replace("%", "").strip())
                        .movePointLeft(2)
                        .doubleValue());
        terminal()
                .out()
                .print(
                        format == OutputFormat.JSON
                                ? comparison.toJson()
                                : comparison.toText(terminal().outStyle()));
        return comparison.fails() ? ExitStatus.FINDINGS : ExitStatus.SUCCESS;
    }

    private List<StudyResults> studies(Path path) throws IOException {
        Planner planner = new Planner();
        Optional<List<StudyResults>> stored = new ResultFolderRunner(path, planner, terminal()).finishedStudies();
        if (stored.isPresent()) {
            return stored.get();
        }
        RunResults results = new ThreadExecutor(
                        planner, new ParallelJobs(Runtime.getRuntime().availableProcessors(), terminal()))
                .executeInMemory(open(path, List.of(), planner).runs(Optional.empty()));
        return StudyResults.of(results.points(), results);
    }
}
