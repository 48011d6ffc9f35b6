package dev.heddle.dsl.ide;

import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.evaluation.ReferenceNames;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Expectation;
import dev.heddle.dsl.model.Experiment;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.model.Job;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Node;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.QueueModel;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.model.Study;
import dev.heddle.dsl.model.Traffic;
import dev.heddle.dsl.model.Variable;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.dsl.syntax.SyntaxErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;

/** Definitions, references and renaming. A place's source is named by the path of its file. */
public final class Navigation {
    private static final int MAX_FOLDER_DEPTH = 12;

    private final Path file;
    private final Map<Path, String> open;
    private final List<Path> folders;

    /** Files that use a name are looked for among the open ones, in the folders and below, and beside the file. */
    public Navigation(Path file, Map<Path, String> open, List<Path> folders) {
        this.file = file;
        this.open = open;
        this.folders = folders;
    }

    /** Of a name, or of the file that an import names. */
    public static Optional<SourceLocation> definition(EditedFile edited, int offset) {
        Optional<SourceLocation> imported = edited.root()
                .all("import")
                .filter(statement -> statement.place().offset() <= offset
                        && offset <= statement.place().end().offset())
                .findFirst()
                .flatMap(edited::imported)
                .map(other -> other.source().place(0, 0));
        return imported.or(() -> NameOccurrences.of(edited).at(offset).map(found -> ModelLocations.of(found.target())));
    }

    public List<SourceLocation> references(int offset, boolean withDeclaration) {
        EditedFile edited = EditedFile.of(file, open);
        return NameOccurrences.of(edited).at(offset).stream()
                .flatMap(found -> uses(edited, found.target()))
                .filter(use -> withDeclaration || !use.declares())
                .map(NameOccurrences.Occurrence::place)
                .toList();
    }

    /**
     * The places at which to write the new name.
     *
     * @throws UsageException if that could miss a use or change what a model means
     */
    public List<SourceLocation> rename(int offset, String name) {
        if (!name.matches("[A-Za-z_]\\w*")) {
            throw new UsageException(
                    "`" + name + "` is no name", "use ASCII letters, digits and `_`, and start with no digit");
        }
        EditedFile edited = EditedFile.of(file, open);
        Named target = NameOccurrences.of(edited)
                .at(offset)
                .orElseThrow(() -> new UsageException("only what a model declares can be renamed", ""))
                .target();
        List<NameOccurrences.Occurrence> uses = uses(edited, target).toList();
        List<EditedFile> touched = files(edited, target.getName())
                .filter(other -> other.files().anyMatch(one -> one.resource().equals(target.eResource())))
                .toList();
        for (EditedFile other : touched) {
            SyntaxErrors.first(other.resource()).ifPresent(error -> {
                throw new UsageException("a syntax error at " + error.place() + " may hide a use", "mend it first");
            });
            NameOccurrences.of(other).undecidedUse(target).ifPresent(use -> {
                throw new UsageException(
                        "the name at " + use + " may mean this or another `" + target.getName() + "`",
                        "rename it by hand");
            });
        }
        if (!name.equals(target.getName()) && touched.stream().anyMatch(other -> clashes(other, target, name))) {
            throw new UsageException("`" + name + "` already means something there", "choose another name");
        }
        return uses.stream().map(NameOccurrences.Occurrence::place).toList();
    }

    /** Two of a kind cannot share a name, and a name in a value hides another, or a word of the catalog. */
    private static boolean clashes(EditedFile edited, Named target, String name) {
        if (name.equals(ExperimentSchema.NONE) && (target instanceof FaultSchedule || target instanceof FloorLayout)) {
            return true;
        }
        boolean hides = target instanceof Param || target instanceof Variable || target instanceof Node;
        return edited.files()
                .anyMatch(other -> NameOccurrences.of(other).all().stream()
                                .anyMatch(found ->
                                        name.equals(found.target().getName()) && areRivals(found.target(), target))
                        || (hides
                                && EcoreUtil2.getAllContentsOfType(
                                                other.resource().getContents().get(0), Reference.class)
                                        .stream()
                                        .filter(word -> EcoreUtil2.getContainerOfType(word, Expectation.class) == null)
                                        .anyMatch(word -> ReferenceNames.isUndeclared(word)
                                                && ReferenceNames.of(word).equals(name))));
    }

    private static boolean areRivals(Named one, Named other) {
        if (one instanceof Param || other instanceof Param) {
            return Stream.of(one, other)
                    .noneMatch(named -> named instanceof Fabric
                            || named instanceof Traffic
                            || named instanceof Job
                            || named instanceof Experiment
                            || named instanceof QueueModel);
        }
        if (one instanceof Declaration) {
            return one.eClass().equals(other.eClass()) || (one instanceof Study && other instanceof Study);
        }
        return EcoreUtil2.getContainerOfType(one, Declaration.class)
                        .equals(EcoreUtil2.getContainerOfType(other, Declaration.class))
                && (one.eClass().equals(other.eClass())
                        || one.eContainer() instanceof Fabric
                        || one instanceof Variable);
    }

    private Stream<NameOccurrences.Occurrence> uses(EditedFile edited, Named target) {
        return files(edited, target.getName())
                .flatMap(other -> NameOccurrences.of(other).all().stream())
                .filter(use -> use.target().equals(target));
    }

    /** Those that could use a name. */
    private Stream<EditedFile> files(EditedFile edited, String name) {
        Stream<Path> near = Stream.concat(
                folders.stream().flatMap(folder -> modelsIn(folder, MAX_FOLDER_DEPTH)),
                modelsIn(file.resolveSibling(""), 1));
        return Stream.concat(
                        edited.files(),
                        Stream.concat(open.keySet().stream(), near)
                                .flatMap(other -> edited.workspace.get(other).stream()))
                .filter(other -> other.source().text().contains(name))
                .distinct();
    }

    /** Hidden folders, links to folders and those that cannot be read are passed over. */
    private static Stream<Path> modelsIn(Path folder, int depth) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList().stream().flatMap(entry -> {
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    return depth > 1 && !entry.getFileName().toString().startsWith(".")
                            ? modelsIn(entry, depth - 1)
                            : Stream.empty();
                }
                return Stream.of(entry).filter(found -> found.toString().endsWith(ModelLoader.EXTENSION));
            });
        } catch (IOException unreadable) {
            return Stream.empty();
        }
    }
}
