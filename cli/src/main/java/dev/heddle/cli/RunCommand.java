package dev.heddle.cli;

import dev.heddle.cli.study.Harvest;
import dev.heddle.cli.study.Manifest;
import dev.heddle.cli.study.ResultFolder;
import dev.heddle.cli.study.Sweep;
import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.plan.Planner;
import dev.heddle.run.ExitStatus;
import dev.heddle.run.Point;
import dev.heddle.run.Result;
import dev.heddle.run.Results;
import dev.heddle.run.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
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

    @Option(
            names = "--executor",
            paramLabel = "local|slurm",
            description = "Where to run; slurm needs --out on a folder that the nodes share.")
    private Place executor = Place.LOCAL;

    @Mixin
    private SlurmOptions slurm = new SlurmOptions();

    private enum ResultFormat {
        TEXT,
        JSON,
        JUNIT
    }

    private enum Place {
        LOCAL,
        SLURM
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        checkOptions();
        Planner planner = new Planner();
        List<Configuration> runs = studies.runs(new Preparation(planner, threads, terminal(), true));
        if (runs.isEmpty()) {
            return ExitStatus.FINDINGS;
        }
        return out == null ? runInMemory(runs, planner) : runInto(out, runs, planner);
    }

    private void checkOptions() {
        if (threads < 1) {
            throw new ModelFile.BadRequest("--threads must be at least 1", "");
        }
        if (executor == Place.SLURM && out == null) {
            throw new ModelFile.BadRequest("--executor slurm needs --out", "name a folder that the nodes share");
        }
        slurm.check(executor == Place.SLURM);
    }

    private int runInMemory(List<Configuration> runs, Planner planner)
            throws IOException, InterruptedException, ExecutionException {
        Runner runner = new Runner(planner, false, threadsEach(runs.size()));
        // As text, a result takes a fraction of the memory of its tree.
        List<String> texts = new Jobs<>(
                        runs, (run, progress) -> runner.run(run, progress).toJson(), threads, terminal())
                .execute("run", "runs", false);
        Results results = new Results(
                texts.size(),
                index -> Result.parse(texts.get(index), "a result").get(0));
        return print(results, results.points());
    }

    private int runInto(Path path, List<Configuration> runs, Planner planner)
            throws IOException, InterruptedException, ExecutionException {
        try (ResultFolder folder = ResultFolder.open(path)) {
            List<Manifest.Entry> entries = folder.prepare(
                            String.valueOf(studies.model().file().getFileName()), runs)
                    .runs();
            List<Integer> missing = IntStream.range(0, runs.size())
                    .filter(i -> !folder.isDone(entries.get(i)))
                    .boxed()
                    .toList();
            if (missing.size() < runs.size()) {
                terminal()
                        .err()
                        .println(runs.size() - missing.size() + " of " + DiagnosticFormat.count(runs.size(), "run")
                                + " already in " + path);
            }
            if (executor == Place.LOCAL) {
                Runner runner = new Runner(planner, true, threadsEach(missing.size()));
                new Jobs<>(
                                missing,
                                (i, progress) -> folder.store(entries.get(i), runner.run(runs.get(i), progress)),
                                threads,
                                terminal())
                        .execute("run", "runs", false);
            } else if (!slurm.run(folder, missing.stream().map(entries::get).toList(), terminal())) {
                return ExitStatus.SUCCESS;
            }
            Harvest harvest = folder.harvest();
            int status = print(harvest.results(), harvest.points());
            terminal().out().flush();
            terminal().err().println("report: " + ReportCommand.write(folder, harvest, planner));
            return status;
        }
    }

    /** Runs side by side never wait for each other, so a run gets further threads only if there are more than runs. */
    private int threadsEach(int runs) {
        return Math.max(1, threads / Math.max(1, runs));
    }

    private int print(Results results, List<Point> points) throws IOException {
        switch (format) {
            case TEXT ->
                terminal()
                        .out()
                        .print(ResultText.of(
                                Sweep.of(points, results), terminal().outStyle()));
            case JSON -> results.writeJson(points, terminal().out());
            case JUNIT ->
                JunitReport.write(Sweep.of(points, results), terminal().out());
        }
        return ExitStatus.of(points);
    }
}
