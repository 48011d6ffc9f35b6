package dev.heddle.study.slurm;

import com.google.common.collect.Lists;
import dev.heddle.study.folder.Manifest;
import dev.heddle.study.folder.ResultFolder;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns runs into job arrays.
 *
 * @param folder the absolute path of the result folder
 * @param resources options for sbatch
 */
record JobArraySubmission(Path folder, List<String> resources, Optional<Integer> runsPerTask) {
    private static final int USUAL_MOST_TASKS = 1000;
    /** How sbatch reports a limit on a user's or an account's jobs, and a controller that holds all it can. */
    private static final Pattern TOO_MANY_JOBS = Pattern.compile("(?i)submit ?job|job submit limit|temporarily un");

    private static final String WORK = "slurm";
    private static final String TASKS = "tasks.txt";
    private static final String JAR = "heddle-runtime.jar";

    /** An element of a job array, by the id that Slurm shows. */
    record Task(String id, List<Manifest.Entry> runs) {}

    /** No job of the folder may be running, since this replaces their files. */
    List<Task> submit(List<Manifest.Entry> runs, SlurmCommands slurm) throws IOException, InterruptedException {
        SlurmCommands.Limits limits = slurm.limits();
        // By default, half of the cluster's jobs are left to other users.
        int usualTasks = Math.max(1, Math.min(USUAL_MOST_TASKS, limits.jobs() / 2));
        List<List<Manifest.Entry>> shares =
                Lists.partition(runs, runsPerTask.orElse((runs.size() - 1) / usualTasks + 1));
        if (shares.size() > limits.jobs()) {
            throw new IOException(
                    "this cluster holds at most " + limits.jobs() + " jobs (MaxJobCount); " + fewerTasks(shares));
        }
        Path script = writeFiles(shares);
        List<Task> tasks = new ArrayList<>();
        for (List<List<Manifest.Entry>> array : Lists.partition(shares, limits.arraySize())) {
            List<String> arguments = new ArrayList<>(resources);
            arguments.addAll(List.of(
                    "--array=0-" + (array.size() - 1),
                    "--chdir=" + folder,
                    // Slurm expands the whole path, also the folder's part of a relative one.
                    "--output=" + folder.resolve(WORK).toString().replace("%", "%%") + "/%A_%a.log",
                    script.toString(),
                    Integer.toString(tasks.size() + 1),
                    extensions()));
            String job = submitArray(arguments, shares, slurm);
            IntStream.range(0, array.size()).forEach(index -> tasks.add(new Task(job + "_" + index, array.get(index))));
        }
        return tasks;
    }

    private static String submitArray(List<String> arguments, List<List<Manifest.Entry>> shares, SlurmCommands slurm)
            throws IOException, InterruptedException {
        try {
            return slurm.submit(arguments);
        } catch (IOException refused) {
            String said = String.valueOf(refused.getMessage());
            throw shares.size() > 1 && TOO_MANY_JOBS.matcher(said).find()
                    ? new IOException(said + "; " + fewerTasks(shares), refused)
                    : refused;
        }
    }

    private static String fewerTasks(List<List<Manifest.Entry>> shares) {
        return "each of the study's " + shares.size() + " tasks counts as a job, so raise --runs-per-task above "
                + shares.get(0).size();
    }

    /** Returns the script. */
    private Path writeFiles(List<List<Manifest.Entry>> shares) throws IOException {
        if (folder.toString().contains("\\")) {
            throw new IOException("Slurm cannot write its logs to a path with a backslash: " + folder);
        }
        Path work = TextFiles.folder(folder.resolve(WORK));
        String jar = System.getProperty("heddle.runtime");
        if (jar == null) {
            throw new IOException(
                    "--executor slurm needs Heddle started by its launcher, which knows where " + JAR + " is");
        }
        try {
            Files.copy(Path.of(jar), work.resolve(JAR), StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new IOException("cannot copy " + jar + " to " + work + ": " + TextFiles.cause(e), e);
        }
        TextFiles.replace(
                work.resolve(TASKS),
                shares.stream()
                        .map(share -> share.stream()
                                .map(run -> ResultFolder.CONFIGURATIONS + "/" + run.configuration())
                                .collect(Collectors.joining(" ", "", "\n")))
                        .collect(Collectors.joining()));
        Path script = work.resolve("task.sh");
        TextFiles.replace(
                script,
                TaskScriptTemplate.script(
                        WORK + "/" + TASKS, WORK + "/" + JAR, System.getProperty("heddle.options", "")));
        return script;
    }

    /** Absolute, since tasks run in another folder. */
    private static String extensions() {
        return Stream.of(System.getenv().getOrDefault("HEDDLE_CLASSPATH", "").split(":", -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(":"));
    }

    Path log(Task task) {
        return folder.resolve(WORK).resolve(task.id() + ".log");
    }
}
