package dev.heddle.study.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Slurm's commands, for the jobs of one folder. Those share a name, so Slurm itself remembers which they are. */
final class SlurmCommands {
    private final String name;

    SlurmCommands(Path folder) {
        name = "heddle-"
                + UUID.nameUUIDFromBytes(folder.toString().getBytes(UTF_8))
                        .toString()
                        .substring(0, 13);
    }

    String jobName() {
        return name;
    }

    /**
     * @param arraySize the most tasks of one job array
     * @param jobs the most jobs that the cluster holds at once, of all users; each task is a job
     */
    record Limits(int arraySize, int jobs) {}

    /** @param reasons why those wait that do, in Slurm's words */
    record Queue(boolean isBusy, List<String> reasons) {}

    Limits limits() throws IOException, InterruptedException {
        String configuration = call(List.of("scontrol", "show", "config"));
        int size = least("MaxArraySize|max_array_tasks", configuration).orElse(0);
        if (size == 0) {
            throw new IOException("this cluster allows no job arrays: its MaxArraySize is 0");
        }
        return new Limits(size, least("MaxJobCount", configuration).orElse(Integer.MAX_VALUE));
    }

    private static OptionalInt least(String keys, String configuration) {
        return Pattern.compile("(?i)(?:" + keys + ")\\s*=\\s*(\\d{1,9})")
                .matcher(configuration)
                .results()
                .mapToInt(limit -> Integer.parseInt(limit.group(1)))
                .min();
    }

    /** Returns the job's id. */
    String submit(List<String> arguments) throws IOException, InterruptedException {
        String answer = call(Stream.concat(Stream.of("sbatch", "--parsable", "--job-name=" + name), arguments.stream())
                .toList());
        return answer.lines()
                .filter(line -> line.matches("\\d+(;.*)?"))
                .map(line -> line.split(";", 2)[0])
                .findFirst()
                .orElseThrow(() -> new IOException("sbatch named no job: " + answer.strip()));
    }

    /** The jobs that wait or run. */
    Queue queue() throws IOException, InterruptedException {
        List<String> jobs = call(List.of("squeue", "--all", "--noheader", "--format=%A %t %r", "--name=" + name))
                .lines()
                .filter(line -> line.matches("\\d+ .*"))
                .toList();
        return new Queue(
                !jobs.isEmpty(),
                jobs.stream()
                        .filter(job -> job.matches("\\d+ PD .+"))
                        .map(job -> job.split(" ", 3)[2].strip())
                        .filter(reason -> !reason.equals("None"))
                        .distinct()
                        .toList());
    }

    void cancel() throws IOException, InterruptedException {
        call(List.of("scancel", "--name=" + name));
    }

    /** No shell comes between, so every argument stays one word. */
    private static String call(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // These would hide jobs from the listing, spare them from cancelling, or keep sbatch from returning.
        builder.environment().keySet().removeIf(variable -> variable.matches("(SQUEUE|SCANCEL)_.*|SBATCH_WAIT"));
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new IOException(
                    "cannot run " + command.get(0) + "; --executor slurm needs Slurm's commands on the PATH", e);
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.get(0) + " failed: " + output.strip());
        }
        return output;
    }
}
