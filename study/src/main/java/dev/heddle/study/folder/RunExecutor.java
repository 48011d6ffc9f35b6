package dev.heddle.study.folder;

import dev.heddle.configuration.Configuration;
import java.io.IOException;
import java.util.Map;

/** A way to get the missing runs of a folder done. */
public interface RunExecutor {
    /** Returns true when their results are in the folder, or false if it has only started them. */
    boolean execute(ResultFolder folder, Map<Manifest.Entry, Configuration> missing)
            throws IOException, InterruptedException;
}
