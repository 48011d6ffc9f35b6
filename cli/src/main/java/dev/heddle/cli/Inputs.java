package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelFiles;
import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.Planner;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Opens what a command is given: a model, or a configuration generated from one. */
final class Inputs {
    private Inputs() {}

    static boolean isConfiguration(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    /** Also a copy such as {@code opensm.conf.old}. */
    static boolean isOpenSm(Path file) {
        return String.valueOf(file.getFileName()).matches("(?is).*\\.conf(\\.(?!fabric$|json$)\\w+)?");
    }

    /** Does not start the language, which takes longer than many a run. */
    static Analysis configuration(Path file, Planner planner) throws IOException {
        SourceText source = new SourceText(file.toString(), TextFiles.read(file, TextFiles.MAX_BYTES));
        return Analysis.ofConfiguration(
                source, root -> Configuration.parse(source.text(), file.resolveSibling(""), root), planner);
    }

    /** Each folder stands for the models in it and below it. */
    static List<Path> files(List<Path> paths) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            files.addAll(Files.isDirectory(path) ? modelsIn(path) : List.of(path));
        }
        return files;
    }

    private static List<Path> modelsIn(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder.resolve("."))) {
            List<Path> models = tree.filter(
                            file -> file.toString().endsWith(ModelFiles.EXTENSION) && Files.isRegularFile(file))
                    .map(Path::normalize)
                    .sorted()
                    .toList();
            if (models.isEmpty()) {
                throw new IOException(folder + " holds no " + ModelFiles.EXTENSION + " file");
            }
            return models;
        } catch (UncheckedIOException e) {
            throw new IOException(
                    "cannot search " + folder + ": " + TextFiles.cause(Objects.requireNonNull(e.getCause())), e);
        }
    }
}
