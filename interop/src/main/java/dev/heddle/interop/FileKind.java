package dev.heddle.interop;

import dev.heddle.dsl.UsageException;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;

/** What an input file holds. */
public enum FileKind {
    MODEL,
    OPENSM_OPTIONS;

    /** A copy such as {@code opensm.conf.old} counts too. */
    public static FileKind of(Path file) {
        return String.valueOf(file.getFileName()).matches("(?is).*\\.conf(\\.(?!fabric$|json$)\\w+)?")
                ? OPENSM_OPTIONS
                : MODEL;
    }

    /** Refuses another program's file where a model is needed, with advice in place of a syntax error. */
    public static Path requireModel(Path file) throws IOException {
        if (of(file) == OPENSM_OPTIONS
                && !TextFiles.read(file, TextFiles.MAX_BYTES).contains("{")) {
            throw new UsageException(
                    file + " holds OpenSM's options, not a model", "`heddle check` and `heddle import opensm` read it");
        }
        return file;
    }
}
