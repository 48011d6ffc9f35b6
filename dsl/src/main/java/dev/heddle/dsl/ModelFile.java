package dev.heddle.dsl;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.Model;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Study;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.dsl.syntax.SyntaxErrors;
import dev.heddle.dsl.validation.ModelAnalysis;
import dev.heddle.dsl.validation.ModelAnalyzer;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;

/** A model file as a command sees it: loaded, with params set from outside. */
public final class ModelFile {
    private final XtextResource resource;
    private final Map<Param, Expression> set = new HashMap<>();
    private final Set<String> setNames = new HashSet<>();
    private final List<Diagnostic> unreadableValues = new ArrayList<>();

    private ModelFile(XtextResource resource) {
        this.resource = resource;
    }

    XtextResource resource() {
        return resource;
    }

    public static ModelFile load(Path file) throws IOException {
        return new ModelFile(
                ModelLoader.load(HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class), file));
    }

    /** Replaces a param's value, and any sweep over it. A path in the value is relative to the working folder. */
    public void set(String name, String value) {
        if (!isReadable()) {
            return;
        }
        ImportedModels imports = ImportedModels.of(resource);
        Param param = imports.all(Param.class).stream()
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        "--set: there is no param `" + name + "`", Spelling.hint(name, imports.names(Param.class))));
        if (!setNames.add(name)) {
            throw new UsageException("--set: `" + name + "` is set twice", "");
        }
        // The import comes last, so that the value is on line 1; it lets the value name the model's params.
        String text = "param %s = %s\nimport %s"
                .formatted(name, value, new Value.Text(resource.getURI().toFileString()));
        XtextResource holder = ModelLoader.parse(resource.getResourceSet(), Path.of("--set " + name), "--set", text);
        SyntaxErrors.first(holder).ifPresent(unreadableValues::add);
        List<Declaration> parsed = ((Model) holder.getContents().get(0)).getDeclarations();
        if (unreadableValues.isEmpty()) {
            if (parsed.size() != 1) {
                throw new UsageException("--set: give `" + name + "` one value", "");
            }
            set.put(param, ((Param) parsed.get(0)).getValue());
        }
    }

    /** Those of the file and of its imports. */
    List<String> params() {
        return ImportedModels.of(resource).names(Param.class);
    }

    /** The file's own. */
    List<String> studies() {
        return ImportedModels.of(resource).all(Study.class).stream()
                .filter(study -> study.eResource() == resource)
                .map(Study::getName)
                .toList();
    }

    boolean isReadable() {
        return ModelAnalyzer.readingErrors(resource).isEmpty();
    }

    public ModelAnalysis analyze(Planner planner) {
        return analyze(study -> true, planner);
    }

    /** Leaves all other studies out. */
    public ModelAnalysis analyzeStudy(String name, Planner planner) {
        List<String> own = studies();
        if (!own.contains(name) && isReadable()) {
            throw new UsageException("--study: there is no study `" + name + "`", Spelling.hint(name, own));
        }
        return analyze(study -> study.getName().equals(name), planner);
    }

    public ModelAnalysis analyzeFabrics(Planner planner) {
        return analyze(study -> false, planner);
    }

    private ModelAnalysis analyze(Predicate<Study> wanted, Planner planner) {
        return unreadableValues.isEmpty()
                ? new ModelAnalyzer(resource, set, planner)
                        .analyze(declaration -> !(declaration instanceof Study study) || wanted.test(study))
                : new ModelAnalysis(unreadableValues, List.of(), List.of());
    }
}
