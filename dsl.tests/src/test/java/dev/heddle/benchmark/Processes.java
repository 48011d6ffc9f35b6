package dev.heddle.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a simulator, and reads figures from what it prints. */
final class Processes {
    private Processes() {}

    /** The exit status is not read: BookSim's is 255 for success. */
    static String output(List<String> command, List<String> arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Stream.concat(command.stream(), arguments.stream()).toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }

    /** The number after the first mention of a label. */
    static double figure(String output, String label) {
        Matcher number = Pattern.compile(label + " ([-+.\\dEe]+)").matcher(output);
        if (!number.find()) {
            throw new IllegalStateException("no `" + label + "` in:\n" + output);
        }
        return Double.parseDouble(number.group(1));
    }
}
