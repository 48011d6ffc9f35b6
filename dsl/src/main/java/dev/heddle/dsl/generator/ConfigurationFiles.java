package dev.heddle.dsl.generator;

import static java.util.stream.Collectors.joining;

import dev.heddle.configuration.Configuration;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes one self-contained configuration file per run, named {@code Study-001.json} and so on in the order of runs. */
public final class ConfigurationFiles {
    private static final int LEAST_DIGITS = 3;

    private ConfigurationFiles() {}

    /**
     * Returns the files written. Each appears whole or not at all. Files of the same studies that an earlier, longer
     * sweep left in the folder would pass for runs of this one, so they make it refuse before it writes.
     */
    public static List<Path> write(List<Configuration> runs, Path folder) throws IOException {
        Map<Path, Configuration> files = name(runs, folder);
        try {
            Files.createDirectories(folder);
            refuseStale(files, folder);
        } catch (IOException e) {
            throw new IOException("cannot write to " + folder + ": " + TextFiles.cause(e), e);
        }
        for (Map.Entry<Path, Configuration> file : files.entrySet()) {
            TextFiles.replace(file.getKey(), file.getValue().toJson());
        }
        return List.copyOf(files.keySet());
    }

    private static Map<Path, Configuration> name(List<Configuration> runs, Path folder) {
        String pattern =
                "%s-%0" + Math.max(LEAST_DIGITS, Integer.toString(runs.size()).length()) + "d.json";
        // Counted without regard to case, as some file systems have none.
        Map<String, Integer> counts = new HashMap<>();
        Map<Path, Configuration> files = new LinkedHashMap<>();
        for (Configuration run : runs) {
            files.put(
                    folder.resolve(String.format(
                            Locale.ROOT,
                            pattern,
                            run.study(),
                            counts.merge(run.study().toLowerCase(Locale.ROOT), 1, Integer::sum))),
                    run);
        }
        return files;
    }

    private static void refuseStale(Map<Path, Configuration> files, Path folder) throws IOException {
        String ours = files.values().stream()
                .map(Configuration::study)
                .distinct()
                .collect(joining("|", "(", ")-\\d+\\.json"));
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
