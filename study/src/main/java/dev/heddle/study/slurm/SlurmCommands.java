package dev.heddle.study.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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

    /** The most tasks that one job array may have. */
    int arraySize() throws IOException, InterruptedException {
        int size = Pattern.compile("(?i)(?:MaxArraySize|max_array_tasks)\\s*=\\s*(\\d{1,9})")
                .matcher(call(List.of("scontrol", "show", "config")))
                .results()
                .mapToInt(limit -> Integer.parseInt(limit.group(1)))
                .min()
                .orElse(0);
        if (size == 0) {
            throw new IOException("this cluster allows no job arrays: its MaxArraySize is 0");
        }
        return size;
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

    /** Whether any job waits or runs. */
    boolean isBusy() throws IOException, InterruptedException {
        return call(List.of("squeue", "--all", "--noheader", "--format=%A", "--name=" + name))
                .lines()
                .anyMatch(line -> line.matches("\\d+"));
    }

    void cancel() throws IOException, InterruptedException {
        call(List.of("scancel", "--name=" + name));
    }

    /** No shell comes between, so every argument stays one word. */
    private static String call(List<String> command) throws IOException, InterruptedException {
        Process process;
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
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
