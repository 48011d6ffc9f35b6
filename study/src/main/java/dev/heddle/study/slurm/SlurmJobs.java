package dev.heddle.study.slurm;

import dev.heddle.study.ProgressListener;
import dev.heddle.study.folder.Manifest;
import dev.heddle.study.folder.ResultFolder;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Submits, awaits, retries and cancels the jobs for a folder's missing runs. A run is done when its result is in the folder. */
final class SlurmJobs {
    private static final long FIRST_PAUSE_MILLIS = 500;
    private static final long LONGEST_PAUSE_MILLIS = 15_000;
    private static final int MOST_SILENCES = 5;
    private static final int MOST_LISTED = 10;

    private final ResultFolder folder;
    private final JobArraySubmission submission;
    private final SlurmCommands slurm;
    private final Set<Manifest.Entry> missing;
    private final ProgressListener messages;
    private final Set<String> reasonsShown = new HashSet<>();
    private List<JobArraySubmission.Task> tasks = List.of();
    private boolean cancelled;

    SlurmJobs(
            ResultFolder folder,
            JobArraySubmission submission,
            List<Manifest.Entry> missing,
            ProgressListener messages) {
        this.folder = folder;
        this.submission = submission;
        this.slurm = new SlurmCommands(folder.realPath());
        this.missing = new LinkedHashSet<>(missing);
        this.messages = messages;
    }

    /** Submits what is missing, unless jobs of the folder are still at work; returns whether it did. */
    synchronized boolean start() throws IOException, InterruptedException {
        if (cancelled) {
            throw new IOException("the study was interrupted");
        }
        if (isBusy()) {
            messages.note("jobs named " + slurm.jobName() + " are still at work on " + folder.path());
            return false;
        }
        try {
            tasks = submission.submit(List.copyOf(missing), slurm);
        } catch (IOException refused) {
            slurm.cancel();
            throw refused;
        }
        messages.note("submitted " + missing.size() + (missing.size() == 1 ? " run" : " runs") + " as jobs named "
                + slurm.jobName());
        return true;
    }

    /** Says each reason for waiting once, since Slurm accepts jobs that it can never start. */
    private boolean isBusy() throws IOException, InterruptedException {
        SlurmCommands.Queue queue = slurm.queue();
        for (String reason : queue.reasons()) {
            if (reasonsShown.add(reason)) {
                messages.note("jobs wait for the reason " + reason + advice(reason));
            }
        }
        return queue.isBusy();
    }

    private String advice(String reason) {
        String option = reason.matches("PartitionTimeLimit|.*MaxWall.*")
                ? "a shorter --time"
                : reason.matches("MaxMemPerLimit|.*MaxMem.*Per(Job|Node)")
                        ? "a smaller --mem"
                        : reason.matches("Partition(Config|NodeLimit|Inactive)") ? "another --partition" : "";
        return option.isEmpty()
                ? ""
                : ", which does not pass by itself; cancel them with Ctrl-C or `scancel --name=" + slurm.jobName()
                        + "`, and give " + option;
    }

    /** Returns when nothing is missing. If the process is told to end before, it cancels the jobs. */
    void complete(int retries, Runnable onResult) throws IOException, InterruptedException {
        Thread canceller = new Thread(this::cancel);
        Runtime.getRuntime().addShutdownHook(canceller);
        try {
            int submissions = 0;
            while (!missing.isEmpty() && submissions <= retries) {
                submissions += start() ? 1 : 0;
                await(onResult);
                reportFailures();
            }
        } finally {
            dismiss(canceller);
        }
        if (!missing.isEmpty()) {
            throw new IOException(missing.size()
                    + " of the runs failed on Slurm; the others are kept, and the same command tries these again");
        }
    }

    private synchronized void dismiss(Thread canceller) {
        if (!cancelled) {
            Runtime.getRuntime().removeShutdownHook(canceller);
        }
    }

    /** Asks ever less often, to spare the controller, and bears with one that is too busy to answer. */
    private void await(Runnable onResult) throws IOException, InterruptedException {
        boolean busy = true;
        int silences = 0;
        for (long pause = FIRST_PAUSE_MILLIS; busy; pause = Math.min(LONGEST_PAUSE_MILLIS, pause + pause / 10)) {
            Thread.sleep(pause);
            try {
                busy = isBusy();
                silences = 0;
            } catch (IOException e) {
                if (++silences == MOST_SILENCES) {
                    throw new IOException(e.getMessage() + "; the jobs go on, and the same command collects them", e);
                }
            }
            collect(onResult);
        }
    }

    /** One listing of the folder, which also refreshes what a network file system has cached of it. */
    private void collect(Runnable onResult) throws IOException {
        try (Stream<Path> files = Files.list(folder.path().resolve(ResultFolder.RESULTS))) {
            Set<Path> present = files.collect(Collectors.toSet());
            for (Manifest.Entry run : List.copyOf(missing)) {
                if (present.contains(folder.file(run)) && folder.isDone(run)) {
                    missing.remove(run);
                    onResult.run();
                }
            }
        }
    }

    private synchronized void reportFailures() {
        List<JobArraySubmission.Task> failed = tasks.stream()
                .filter(task -> !cancelled && task.runs().stream().anyMatch(missing::contains))
                .toList();
        failed.stream()
                .limit(MOST_LISTED)
                .forEach(task -> messages.note("task " + task.id() + " did not finish "
                        + task.runs().stream()
                                .filter(missing::contains)
                                .findFirst()
                                .orElseThrow()
                                .configuration() + ": " + lastWords(submission.log(task))));
        if (failed.size() > MOST_LISTED) {
            messages.note("and " + (failed.size() - MOST_LISTED) + " more tasks failed");
        }
    }

    private static String lastWords(Path log) {
        try {
            return TextFiles.read(log, TextFiles.MAX_BYTES)
                            .lines()
                            .filter(line -> !line.isBlank())
                            .reduce((earlier, later) -> later)
                            .orElse("it ended without a word")
                            .replaceAll("\\p{Cc}", " ")
                    + " (" + log + ")";
        } catch (IOException e) {
            return "it left no log; it was cancelled before it began, or its node cannot write to the folder";
        }
    }

    private synchronized void cancel() {
        cancelled = true;
        try {
            slurm.cancel();
            messages.note("cancelled the jobs; finished runs are kept, and the same command goes on from there");
        } catch (IOException | InterruptedException e) {
            messages.note(
                    "error: " + e.getMessage() + "; cancel the jobs with `scancel --name=" + slurm.jobName() + "`");
        }
    }
}
