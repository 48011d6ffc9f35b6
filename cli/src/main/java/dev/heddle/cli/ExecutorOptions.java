package dev.heddle.cli;

import dev.heddle.dsl.UsageException;
import dev.heddle.study.ProgressListener;
import dev.heddle.study.folder.RunExecutor;
import dev.heddle.study.slurm.SlurmExecutor;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code run} that say where its runs are executed. */
final class ExecutorOptions {
    private static final int USUAL_RETRIES = 1;

    @Option(
            names = "--executor",
            paramLabel = "local|slurm",
            description = "Where to run; slurm needs --out on a folder that the nodes share.")
    private Kind kind = Kind.LOCAL;

    @Option(names = "--partition", paramLabel = "NAME", description = "Slurm: the partition.")
    private @Nullable String partition;

    @Option(
            names = "--time",
            paramLabel = "TIME",
            description = "Slurm: the time limit of each task, as sbatch takes it.")
    private @Nullable String time;

    @Option(names = "--mem", paramLabel = "SIZE", description = "Slurm: the memory of each task, such as 4G.")
    private @Nullable String memory;

    @Option(
            names = "--runs-per-task",
            paramLabel = "N",
            description = "Slurm: by default 1, or as many as keep a study within 1,000 tasks.")
    private @Nullable Integer runsPerTask;

    @Option(
            names = "--retries",
            paramLabel = "N",
            description = "Slurm: how often to resubmit failed tasks; once by default.")
    private @Nullable Integer retries;

    @Option(names = "--detach", description = "Slurm: submit and leave. The same command collects later.")
    private boolean detach;

    private enum Kind {
        LOCAL,
        SLURM
    }

    void check(boolean hasFolder) {
        if (kind == Kind.SLURM && !hasFolder) {
            throw new UsageException("--executor slurm needs --out", "name a folder that the nodes share");
        }
        if (kind != Kind.SLURM
                && (detach
                        || Stream.of(partition, time, memory, runsPerTask, retries)
                                .anyMatch(Objects::nonNull))) {
            throw new UsageException(
                    "--partition, --time, --mem, --runs-per-task, --retries and --detach are for Slurm",
                    "add --executor slurm");
        }
        if ((runsPerTask != null && runsPerTask < 1) || (retries != null && retries < 0)) {
            throw new UsageException("--runs-per-task must be at least 1, and --retries at least 0", "");
        }
    }

    RunExecutor choose(RunExecutor local, ProgressListener listener) {
        List<String> resources = Stream.of(
                        option("--partition", partition), option("--time", time), option("--mem", memory))
                .flatMap(Optional::stream)
                .toList();
        return kind == Kind.LOCAL
                ? local
                : new SlurmExecutor(
                        resources,
                        Optional.ofNullable(runsPerTask),
                        retries == null ? USUAL_RETRIES : retries,
                        detach,
                        listener);
    }

    private static Optional<String> option(String name, @Nullable String value) {
        return Optional.ofNullable(value).map(given -> name + "=" + given);
    }
}
