package dev.heddle.dsl.generator;

import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names one file for each run or fabric: {@code Study-001.json} and so on, in their order. */
public final class OutputNames {
    private static final int LEAST_DIGITS = 3;

    private OutputNames() {}

    /** Given the study of each run. */
    public static List<String> ofConfigurations(List<String> studies) {
        return names(studies, "json", false);
    }

    /** With {@code plainIfAlone}, a stem that only one file has gets no number. */
    public static List<String> names(List<String> stems, String extension, boolean plainIfAlone) {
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

    /**
     * Makes the folder for files of these stems and names. Files that an earlier, longer sweep left there would pass for
     * runs of this one, so they make it refuse.
     */
    public static void prepareFolder(Path folder, List<String> stems, List<String> names) throws IOException {
        String extension = Pattern.quote(names.get(0).substring(names.get(0).indexOf('.') + 1));
        Pattern ours = Pattern.compile(
                stems.stream().distinct().collect(Collectors.joining("|", "(", ")-\\d+\\." + extension)));
        Set<String> wanted = Set.copyOf(names);
        Optional<String> stale;
        TextFiles.folder(folder);
        try (Stream<Path> present = Files.list(folder)) {
            stale = present.map(file -> file.getFileName().toString())
                    .filter(name -> ours.matcher(name).matches() && !wanted.contains(name))
                    .min(Comparator.naturalOrder());
        } catch (IOException e) {
            throw new IOException("cannot write to " + folder + ": " + TextFiles.cause(e), e);
        }
        if (stale.isPresent()) {
            throw new IOException("cannot write to " + folder + ": " + stale.get()
                    + " is left from a different sweep; remove the old files or choose another folder");
        }
    }
}
