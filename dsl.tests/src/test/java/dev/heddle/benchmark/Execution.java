package dev.heddle.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One process that has run: what it printed, how long it took, and its peak resident memory, which Linux reports. */
record Execution(String output, double seconds, double megabytes) {
    private static final int MILLISECONDS_BETWEEN_LOOKS = 20;

    /** The exit status is not read: BookSim's is 255 for success. */
    static Execution of(List<String> command) throws IOException, InterruptedException {
        return of(command, sofar -> false);
    }

    /** Ends the process once it has printed enough. */
    static Execution of(List<String> command, Predicate<String> isEnough) throws IOException, InterruptedException {
        Path printed = Files.createTempFile("benchmark", ".txt");
        long began = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectOutput(printed.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        double peak = 0;
        while (!process.waitFor(MILLISECONDS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakSoFar(process));
            if (isEnough.test(new String(Files.readAllBytes(printed), UTF_8))) {
                process.destroy();
            }
        }
        Execution execution = new Execution(Files.readString(printed), (System.nanoTime() - began) / 1e9, peak);
        Files.delete(printed);
        return execution;
    }

    /** Runs a model, given as text, with the launcher of the checkout. */
    static Execution ofModel(String model, int threads) throws IOException, InterruptedException {
        Path file = Files.writeString(Files.createTempFile("benchmark", ".fabric"), model);
        try {
            return of(List.of("./heddle", "run", file.toString(), "--threads", "" + threads, "--format", "json"));
        } finally {
            Files.delete(file);
        }
    }

    private static double peakSoFar(Process process) {
        try {
            Matcher peak = Pattern.compile("VmHWM:\\s+(\\d+) kB")
                    .matcher(Files.readString(Path.of("/proc", "" + process.pid(), "status")));
            return peak.find() ? Long.parseLong(peak.group(1)) * 1024 / 1e6 : 0;
        } catch (IOException ended) {
            return 0;
        }
    }

    /** The number after the first mention of a label, which is a regular expression. */
    double figure(String label) {
        return figures(label).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("no `" + label + "` in:\n" + output));
    }

    List<Double> figures(String label) {
        return Pattern.compile(label + " ([-+.\\dEe]+)")
                .matcher(output)
                .results()
                .map(number -> Double.valueOf(number.group(1)))
                .toList();
    }

    /** A metric of Heddle's first run, or {@code seconds} for the time of its simulation. */
    double result(String name) {
        return figure("\"" + name + "\":");
    }

    /** The visits of delivered packets to switches. */
    double packetHops() {
        return result("packets.delivered") * result("hops.mean");
    }

    /** Heddle's results, without what may differ between two executions. */
    String untimed() {
        return output.replaceAll("\"seconds\": [-+.\\dEe]+", "");
    }

    double cyclesPerSecond() {
        return result("duration") / result("seconds");
    }
}
