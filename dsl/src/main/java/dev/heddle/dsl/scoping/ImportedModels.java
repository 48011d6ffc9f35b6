package dev.heddle.dsl.scoping;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Import;
import dev.heddle.dsl.model.Model;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextResource;

/**
 * A model and all that it imports, directly or not. Imports are explicit in editor and command line alike. They may form
 * cycles, since order does not matter.
 *
 * @param models the importing model first
 */
public record ImportedModels(List<Model> models, List<Diagnostic> failures) {
    private static final int MAX_FILES = 1000;

    public static ImportedModels of(Resource resource) {
        return ((XtextResource) resource).getCache().get(ImportedModels.class, resource, () -> load(resource));
    }

    private static ImportedModels load(Resource root) {
        List<Resource> files = new ArrayList<>(List.of(root));
        List<Diagnostic> failures = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            for (Import statement : model(files.get(i)).getImports()) {
                if (statement.getPath() != null) {
                    follow(statement, files).ifPresent(failures::add);
                }
            }
        }
        return new ImportedModels(files.stream().map(ImportedModels::model).toList(), failures);
    }

    private static Optional<Diagnostic> follow(Import statement, List<Resource> files) {
        SourceLocation place = ModelLocations.of(statement, ModelPackage.Literals.IMPORT__PATH);
        if (files.size() == MAX_FILES) {
            return Optional.of(new Diagnostic(
                    Rule.LIMIT_EXCEEDED,
                    Severity.ERROR,
                    place,
                    "a model may span at most " + MAX_FILES + " files",
                    ""));
        }
        try {
            Resource imported = ModelLoader.load(
                    statement.eResource().getResourceSet(),
                    ModelLoader.sibling(statement.eResource(), statement.getPath()));
            if (!files.contains(imported)) {
                files.add(imported);
            }
            return Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.of(new Diagnostic(
                    Rule.UNREADABLE_FILE,
                    Severity.ERROR,
                    place,
                    String.valueOf(e.getMessage()),
                    "a path is relative to the file that names it"));
        }
    }

    private static Model model(Resource resource) {
        return (Model) resource.getContents().get(0);
    }

    public <T extends Declaration> List<T> all(Class<T> kind) {
        return models.stream()
                .flatMap(model -> model.getDeclarations().stream())
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public List<String> names(Class<? extends Declaration> kind) {
        return all(kind).stream().map(Declaration::getName).toList();
    }
}
