package dev.heddle.dsl.ide;

import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.evaluation.Names;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Expectation;
import dev.heddle.dsl.model.Experiment;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Node;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.QueueModel;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.model.Study;
import dev.heddle.dsl.model.Traffic;
import dev.heddle.dsl.model.Variable;
import dev.heddle.dsl.syntax.ModelFiles;
import dev.heddle.dsl.syntax.Places;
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
    public static Optional<Place> definition(Draft draft, int offset) {
        Optional<Place> imported = draft.root()
                .all("import")
                .filter(statement -> statement.place().offset() <= offset
                        && offset <= statement.place().end().offset())
                .findFirst()
                .flatMap(draft::imported)
                .map(other -> other.source().place(0, 0));
        return imported.or(() -> Occurrences.of(draft).at(offset).map(found -> Places.of(found.target())));
    }

    public List<Place> references(int offset, boolean withDeclaration) {
        Draft draft = Draft.of(file, open);
        return Occurrences.of(draft).at(offset).stream()
                .flatMap(found -> uses(draft, found.target()))
                .filter(use -> withDeclaration || !use.declares())
                .map(Occurrences.Occurrence::place)
                .toList();
    }

    /**
     * The places at which to write the new name.
     *
     * @throws ModelFile.BadRequest if that could miss a use or change what a model means
     */
    public List<Place> rename(int offset, String name) {
        if (!name.matches("[A-Za-z_]\\w*")) {
            throw new ModelFile.BadRequest(
                    "`" + name + "` is no name", "use ASCII letters, digits and `_`, and start with no digit");
        }
        Draft draft = Draft.of(file, open);
        Named target = Occurrences.of(draft)
                .at(offset)
                .orElseThrow(() -> new ModelFile.BadRequest("only what a model declares can be renamed", ""))
                .target();
        List<Occurrences.Occurrence> uses = uses(draft, target).toList();
        List<Draft> touched = files(draft, target.getName())
                .filter(other -> other.files().anyMatch(one -> one.resource().equals(target.eResource())))
                .toList();
        for (Draft other : touched) {
            SyntaxErrors.first(other.resource()).ifPresent(error -> {
                throw new ModelFile.BadRequest(
                        "a syntax error at " + error.place() + " may hide a use", "mend it first");
            });
        }
        if (!name.equals(target.getName()) && touched.stream().anyMatch(other -> clashes(other, target, name))) {
            throw new ModelFile.BadRequest("`" + name + "` already means something there", "choose another name");
        }
        return uses.stream().map(Occurrences.Occurrence::place).toList();
    }

    /** Two of a kind cannot share a name, and a name in a value hides another, or a word of the catalog. */
    private static boolean clashes(Draft draft, Named target, String name) {
        if (name.equals(ExperimentSchema.NONE) && (target instanceof FaultSchedule || target instanceof FloorLayout)) {
            return true;
        }
        boolean hides = target instanceof Param || target instanceof Variable || target instanceof Node;
        return draft.files()
                .anyMatch(other -> Occurrences.of(other).all().stream()
                                .anyMatch(found ->
                                        name.equals(found.target().getName()) && areRivals(found.target(), target))
                        || (hides
                                && EcoreUtil2.getAllContentsOfType(
                                                other.resource().getContents().get(0), Reference.class)
                                        .stream()
                                        .filter(word -> EcoreUtil2.getContainerOfType(word, Expectation.class) == null)
                                        .anyMatch(word -> Names.isUndeclared(word)
                                                && Names.of(word).equals(name))));
    }

    private static boolean areRivals(Named one, Named other) {
        if (one instanceof Param || other instanceof Param) {
            return Stream.of(one, other)
                    .noneMatch(named -> named instanceof Fabric
                            || named instanceof Traffic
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

    private Stream<Occurrences.Occurrence> uses(Draft draft, Named target) {
        return files(draft, target.getName())
                .flatMap(other -> Occurrences.of(other).all().stream())
                .filter(use -> use.target().equals(target));
    }

    /** Those that could use a name. */
    private Stream<Draft> files(Draft draft, String name) {
        Stream<Path> near = Stream.concat(
                folders.stream().flatMap(folder -> modelsIn(folder, MAX_FOLDER_DEPTH)),
                modelsIn(file.resolveSibling(""), 1));
        return Stream.concat(
                        draft.files(),
                        Stream.concat(open.keySet().stream(), near)
                                .flatMap(other -> draft.workspace.get(other).stream()))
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
                return Stream.of(entry).filter(found -> found.toString().endsWith(ModelFiles.EXTENSION));
            });
        } catch (IOException unreadable) {
            return Stream.empty();
        }
    }
}
