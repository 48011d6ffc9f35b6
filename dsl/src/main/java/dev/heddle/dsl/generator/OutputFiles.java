package dev.heddle.dsl.generator;

import dev.heddle.configuration.Configuration;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes one file per run or fabric, named {@code Study-001.json} and so on in their order. */
public final class OutputFiles {
    private static final int LEAST_DIGITS = 3;

    /** The text is made only when it is written. */
    public record Output(String name, Supplier<String> text) {}

    private OutputFiles() {}

    /** One self-contained configuration file per run. */
    public static List<Path> writeConfigurations(List<Configuration> runs, Path folder) throws IOException {
        List<Output> outputs =
                runs.stream().map(run -> new Output(run.study(), run::toJson)).toList();
        return write(name(outputs, "json", false, folder), "json", folder);
    }

    /** A name that only one output has gets no number. */
    public static List<Path> write(List<Output> outputs, String extension, Path folder) throws IOException {
        return write(name(outputs, extension, true, folder), extension, folder);
    }

    /**
     * Returns the files written. Each appears whole or not at all. Files of the same studies that an earlier, longer
     * sweep left in the folder would pass for runs of this one, so they make it refuse before it writes.
     */
    private static List<Path> write(Map<Path, Output> files, String extension, Path folder) throws IOException {
        try {
            Files.createDirectories(folder);
            refuseStale(files, extension, folder);
        } catch (IOException e) {
            throw new IOException("cannot write to " + folder + ": " + TextFiles.cause(e), e);
        }
        for (Map.Entry<Path, Output> file : files.entrySet()) {
            TextFiles.replace(file.getKey(), file.getValue().text().get());
        }
        return List.copyOf(files.keySet());
    }

    /** Of the configuration files of runs of these studies. */
    public static List<String> configurationNames(List<String> studies) {
        return names(studies, "json", false);
    }

    private static Map<Path, Output> name(List<Output> outputs, String extension, boolean plainIfAlone, Path folder) {
        List<String> names = names(outputs.stream().map(Output::name).toList(), extension, plainIfAlone);
        Map<Path, Output> files = new LinkedHashMap<>();
        IntStream.range(0, names.size()).forEach(i -> files.put(folder.resolve(names.get(i)), outputs.get(i)));
        return files;
    }

    private static List<String> names(List<String> stems, String extension, boolean plainIfAlone) {
        String number =
                "-%0" + Math.max(LEAST_DIGITS, Integer.toString(stems.size()).length()) + "d";
        // Counted without regard to case, as some file systems have none.
        Function<String, String> key = stem -> stem.toLowerCase(Locale.ROOT);
        Map<String, Long> totals = stems.stream().collect(Collectors.groupingBy(key, Collectors.counting()));
        Map<String, Integer> counts = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String stem : stems) {
            boolean plain = plainIfAlone && totals.getOrDefault(key.apply(stem), 0L) == 1;
            String suffix =
                    plain ? "" : String.format(Locale.ROOT, number, counts.merge(key.apply(stem), 1, Integer::sum));
            names.add(stem + suffix + "." + extension);
        }
        return names;
    }

    private static void refuseStale(Map<Path, Output> files, String extension, Path folder) throws IOException {
        String ours = files.values().stream()
                .map(Output::name)
                .distinct()
                .collect(Collectors.joining("|", "(", ")-\\d+\\." + extension));
        try (Stream<Path> present = Files.list(folder)) {
            Optional<Path> stale = present.filter(
                            file -> file.getFileName().toString().matches(ours) && !files.containsKey(file))
                    .min(Comparator.naturalOrder());
            if (stale.isPresent()) {
                throw new IOException(stale.get().getFileName()
                        + " is left from a different sweep; remove the old files or choose another folder");
            }
        }
    }
}
