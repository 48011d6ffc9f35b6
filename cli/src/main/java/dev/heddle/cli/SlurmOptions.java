package dev.heddle.cli;

import dev.heddle.cli.slurm.Campaign;
import dev.heddle.cli.slurm.Submission;
import dev.heddle.cli.study.Manifest;
import dev.heddle.cli.study.ResultFolder;
import dev.heddle.dsl.ModelFile;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code run --executor slurm}. */
final class SlurmOptions {
    private static final int USUAL_RETRIES = 1;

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

    void check(boolean onSlurm) {
        if (!onSlurm
                && (detach
                        || Stream.of(partition, time, memory, runsPerTask, retries)
                                .anyMatch(Objects::nonNull))) {
            throw new ModelFile.BadRequest(
                    "--partition, --time, --mem, --runs-per-task, --retries and --detach are for Slurm",
                    "add --executor slurm");
        }
        if ((runsPerTask != null && runsPerTask < 1) || (retries != null && retries < 0)) {
            throw new ModelFile.BadRequest("--runs-per-task must be at least 1, and --retries at least 0", "");
        }
    }

    /** Returns whether the runs are all done, as they are unless it has detached. */
    boolean run(ResultFolder folder, List<Manifest.Entry> missing, Terminal terminal)
            throws IOException, InterruptedException {
        if (missing.isEmpty()) {
            return true;
        }
        List<String> resources = Stream.of(
                        option("--partition", partition), option("--time", time), option("--mem", memory))
                .flatMap(Optional::stream)
                .toList();
        Campaign campaign = new Campaign(
                folder,
                new Submission(folder.realPath(), resources, Optional.ofNullable(runsPerTask)),
                missing,
                terminal.err());
        if (detach) {
            campaign.start();
            terminal.err().println("detached; repeat the command to collect the results");
            return false;
        }
        try (Progress progress = new Progress(missing.size(), missing.size() == 1 ? "run" : "runs", true, terminal)) {
            campaign.complete(retries == null ? USUAL_RETRIES : retries, progress::finishOne);
        }
        return true;
    }

    private static Optional<String> option(String name, @Nullable String value) {
        return Optional.ofNullable(value).map(given -> name + "=" + given);
    }
}
