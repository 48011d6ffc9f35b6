package dev.heddle.dsl;

import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.rule.Spelling;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the models in the folders that a command is given. */
public final class ModelFolders {
    private ModelFolders() {}

    /** Each folder stands for the models in it and below it. */
    public static List<Path> expand(List<Path> paths) throws IOException {
        return expand(paths, file -> false);
    }

    /** The same, with the other files that are wanted. */
    public static List<Path> expand(List<Path> paths, Predicate<Path> others) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            files.addAll(Files.isDirectory(path) ? modelsIn(path, others) : List.of(path));
        }
        return files;
    }

    /** Of a folder's models, those that have a study, or one of that name. One that cannot be read may have. */
    public static List<Path> withStudies(Path folder, Optional<String> study) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : expand(List.of(folder))) {
            ModelFile model = ModelFile.load(file);
            if (!model.isReadable()
                    || model.studies().stream()
                            .anyMatch(name -> study.map(name::equals).orElse(true))) {
                found.add(file);
            }
        }
        if (found.isEmpty()) {
            throw new UsageException(
                    folder + " holds no study"
                            + study.map(name -> " `" + name + "`").orElse(""),
                    "");
        }
        return found;
    }

    /** For each of some models, the assignments of {@code --set} whose params it has. Each must be for some model. */
    public static Map<Path, List<String>> assign(List<Path> models, List<String> assignments) throws IOException {
        Map<Path, List<String>> assigned = new HashMap<>();
        Set<String> known = new TreeSet<>();
        Function<String, String> param = assignment -> assignment.split("=", 2)[0].strip();
        for (Path file : models) {
            boolean takesAll = models.size() == 1 || assignments.isEmpty();
            List<String> params = takesAll
                    ? assignments.stream().map(param).toList()
                    : ModelInput.isConfiguration(file)
                            ? List.of()
                            : ModelFile.load(file).params();
            assigned.put(
                    file,
                    assignments.stream()
                            .filter(assignment -> params.contains(param.apply(assignment)))
                            .toList());
            params.stream().filter(Objects::nonNull).forEach(known::add);
        }
        for (String name : assignments.stream().map(param).toList()) {
            if (!known.contains(name)) {
                throw new UsageException("--set: no model has a param `" + name + "`", Spelling.hint(name, known));
            }
        }
        return assigned;
    }

    private static List<Path> modelsIn(Path folder, Predicate<Path> others) throws IOException {
        try (Stream<Path> tree = Files.walk(folder.resolve("."))) {
            List<Path> models = tree.filter(
                            file -> (file.toString().endsWith(ModelLoader.EXTENSION) || others.test(file))
                                    && Files.isRegularFile(file))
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
