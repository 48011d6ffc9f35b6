package dev.heddle.study.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.dsl.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the files that Heddle wrote into a result folder from a user's of the same name, by how they begin. */
final class OwnFiles {
    private static final int HEAD_BYTES = 1 << 16;

    private static final Pattern JSON = Pattern.compile("\\{\\s*\"format_version\"");
    private static final Map<String, Pattern> OTHERS = Map.of(
            ResultFolder.RUNS_TABLE,
                    Pattern.compile("\"?study\"?,(.*,)?\"?seed\"?,\"?status\"?,\"?time_unit\"?,\"?configuration_hash"),
            ResultFolder.POINTS_TABLE, Pattern.compile("\"?study\"?,(.*,)?\"?runs\"?,\"?status\"?,\"?time_unit"),
            ResultFolder.REPORT, Pattern.compile("(?s)<!doctype html>.* - Heddle</title>"));

    private OwnFiles() {}

    /** Whether writing or deleting a file would lose nothing of a user's. One of Heddle's may have been cut short. */
    static boolean mayReplace(Path file) throws IOException {
        if (!Files.exists(file)) {
            return true;
        }
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
            Pattern beginning = OTHERS.getOrDefault(String.valueOf(file.getFileName()), JSON);
            Matcher matcher = beginning.matcher(head);
            return head.isEmpty() || matcher.lookingAt() || (beginning.equals(JSON) && matcher.hitEnd());
        }
    }

    static void requireAll(List<Path> files) throws IOException {
        List<String> foreign = new ArrayList<>();
        for (Path file : files) {
            if (!mayReplace(file)) {
                foreign.add(file.toString());
            }
        }
        if (!foreign.isEmpty()) {
            throw new UsageException(
                    "Heddle did not write " + String.join(", ", foreign) + ", and replaces no such file",
                    "move " + (foreign.size() == 1 ? "it" : "them") + " away, or choose another folder");
        }
    }
}
