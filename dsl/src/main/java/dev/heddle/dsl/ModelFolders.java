package dev.heddle.dsl;

import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the models in the folders that a command is given. */
public final class ModelFolders {
    private ModelFolders() {}

    /** Each folder stands for the models in it and below it. */
    public static List<Path> expand(List<Path> paths) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            files.addAll(Files.isDirectory(path) ? modelsIn(path) : List.of(path));
        }
        return files;
    }

    private static List<Path> modelsIn(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder.resolve("."))) {
            List<Path> models = tree.filter(
                            file -> file.toString().endsWith(ModelLoader.EXTENSION) && Files.isRegularFile(file))
                    .map(Path::normalize)
                    .sorted()
                    .toList();
            if (models.isEmpty()) {
                throw new IOException(folder + " holds no " + ModelLoader.EXTENSION + " file");
            }
            return models;
        } catch (UncheckedIOException e) {
            throw new IOException(
                    "cannot search " + folder + ": " + TextFiles.cause(Objects.requireNonNull(e.getCause())), e);
        }
    }
}
