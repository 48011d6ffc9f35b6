package dev.heddle.study.executor;

import dev.heddle.run.RunResult;
import dev.heddle.run.RunResults;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The results of several models as one list. A study is named by its file too, as in {@code basics/wired.fabric:Incast}. */
public final class FolderOfModels {
    private final Path folder;
    private final List<RunResults> parts = new ArrayList<>();

    private FolderOfModels(Path folder) {
        this.folder = folder;
    }

    /** Empty unless the path is a folder. */
    public static Optional<FolderOfModels> at(Path path) {
        return Optional.of(path).filter(Files::isDirectory).map(FolderOfModels::new);
    }

    private String name(Path model) {
        return folder.toAbsolutePath()
                .normalize()
                .relativize(model.toAbsolutePath().normalize())
                .toString();
    }

    /** Where a model's own result folder lies within that of all. */
    public Path resultFolder(Path out, Path model) {
        return out.resolve(name(model).replaceFirst("(?<=[^/.])\\.fabric$", ""));
    }

    public void add(Path model, RunResults results) {
        parts.add(new RunResults(results.size(), index -> {
            RunResult result = results.get(index);
            return result.ofStudy(name(model) + ":" + result.study());
        }));
    }

    public RunResults results() {
        return new RunResults(parts.stream().mapToInt(RunResults::size).sum(), index -> {
            int part = 0;
            int within = index;
            for (; within >= parts.get(part).size(); part++) {
                within -= parts.get(part).size();
            }
            return parts.get(part).get(within);
        });
    }
}
