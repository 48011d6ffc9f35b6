package dev.heddle.study.slurm;

import dev.heddle.configuration.Configuration;
import dev.heddle.study.ProgressListener;
import dev.heddle.study.folder.Manifest;
import dev.heddle.study.folder.ResultFolder;
import dev.heddle.study.folder.RunExecutor;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Executes runs as job arrays of a Slurm cluster.
 *
 * @param resources options for sbatch
 * @param detach whether to submit and leave, so that a later command collects the results
 */
public record SlurmExecutor(
        List<String> resources, Optional<Integer> runsPerTask, int retries, boolean detach, ProgressListener listener)
        implements RunExecutor {
    @Override
    public boolean execute(ResultFolder folder, Map<Manifest.Entry, Configuration> missing)
            throws IOException, InterruptedException {
        SlurmJobs jobs = new SlurmJobs(
                folder,
                new JobArraySubmission(folder.realPath(), resources, runsPerTask),
                List.copyOf(missing.keySet()),
                listener);
        if (detach) {
            jobs.start();
            listener.note("detached; repeat the command to collect the results");
            return false;
        }
        try (ProgressListener.Progress progress = listener.start(missing.size(), "run", true)) {
            jobs.complete(retries, () -> progress.ofOneJob().accept(1));
        }
        return true;
    }
}
