package dev.heddle.study.executor;

import dev.heddle.plan.DesignSearch;
import dev.heddle.plan.SearchResults;
import dev.heddle.run.Version;
import dev.heddle.study.ParallelJobs;
import dev.heddle.value.Json;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Keeps what searches found in a result folder, so that resuming a study does not search again. */
public record StoredSearches(Path resultFolder, ParallelJobs jobs) {
    public void search(List<DesignSearch> searches, SearchResults results) {
        jobs.execute(
                searches.stream().filter(search -> !restore(search, results)).toList(),
                (search, progress) -> store(results.run(search, progress), results),
                "search",
                true);
    }

    private Path file(DesignSearch search) {
        return resultFolder.resolve("searches").resolve(Version.CURRENT + "-" + search.hash() + ".json");
    }

    private boolean restore(DesignSearch search, SearchResults results) {
        try {
            return results.restore(search, Json.read(TextFiles.read(file(search), TextFiles.MAX_BYTES)));
        } catch (IOException | ArithmeticException missingOrDamaged) {
            return false;
        }
    }

    private DesignSearch store(DesignSearch search, SearchResults results) {
        Optional<String> json = results.toJson(search);
        try {
            if (json.isPresent()) {
                TextFiles.folder(file(search).resolveSibling(""));
                TextFiles.replace(file(search), json.get());
            }
            return search;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
