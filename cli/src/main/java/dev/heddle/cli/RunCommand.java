package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.generator.OutputFiles;
import dev.heddle.plan.Planner;
import dev.heddle.run.ExitStatus;
import dev.heddle.run.Result;
import dev.heddle.run.Runner;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Check a model, then run its studies.")
final class RunCommand extends Subcommand {
    private static final String RESULTS_FILE = "results.json";

    @Mixin
    private StudyOptions studies = new StudyOptions();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Also store the configurations and " + RESULTS_FILE + " there.")
    private @Nullable Path folder;

    @Option(names = "--threads", paramLabel = "N", description = "Runs at a time; by default one per core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--format",
            paramLabel = "text|json|junit",
            description = "How to print the results; text by default.")
    private ResultFormat format = ResultFormat.TEXT;

    private enum ResultFormat {
        TEXT,
        JSON,
        JUNIT
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        if (threads < 1) {
            throw new ModelFile.BadRequest("--threads must be at least 1", "");
        }
        Planner planner = new Planner();
        List<Configuration> runs = studies.runs(new Preparation(planner, threads, terminal(), true));
        if (runs.isEmpty()) {
            return ExitStatus.FINDINGS;
        }
        if (folder != null) {
            OutputFiles.writeConfigurations(runs, folder.resolve("configurations"));
        }
        List<Result> results =
                new Jobs<>(runs, new Runner(planner)::run, threads, terminal()).execute("run", "runs", false);
        Map<String, List<Result>> byStudy =
                results.stream().collect(Collectors.groupingBy(Result::study, LinkedHashMap::new, Collectors.toList()));
        switch (format) {
            case TEXT ->
                terminal().out().print(ResultText.of(byStudy, terminal().outStyle()));
            case JSON ->
                terminal()
                        .out()
                        .print(Result.toJson(
                                byStudy.values().stream().flatMap(List::stream).toList()));
            case JUNIT -> JunitReport.write(byStudy, terminal().out());
        }
        if (folder != null) {
            TextFiles.replace(folder.resolve(RESULTS_FILE), Result.toJson(results));
        }
        return ExitStatus.of(results);
    }
}
