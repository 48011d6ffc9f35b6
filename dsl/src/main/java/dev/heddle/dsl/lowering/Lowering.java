package dev.heddle.dsl.lowering;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.evaluation.Evaluator;
import dev.heddle.dsl.evaluation.ParamBindings;
import dev.heddle.dsl.evaluation.ReferenceNames;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.LinkEnd;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Section;
import dev.heddle.dsl.model.Setting;
import dev.heddle.dsl.scoping.FabricChain;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Block;
import dev.heddle.value.Value.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.emf.ecore.EObject;

/** The lowering of one sweep point: its evaluator and its source map. */
public final class Lowering {
    final Evaluator evaluator;
    final SourceMap<EObject> sources;
    final Diagnostics diagnostics;

    public Lowering(ParamBindings bindings, SourceMap<EObject> sources, Diagnostics diagnostics) {
        this.evaluator = new Evaluator(bindings, sources, diagnostics);
        this.sources = sources;
        this.diagnostics = diagnostics;
    }

    /** The params read so far. */
    public Map<Param, Value> paramsRead() {
        return evaluator.paramsRead();
    }

    Field name(Parameter<?> parameter, Named named) {
        return parameter.is(sources.mark(Value.Term.of(named.getName()), named));
    }

    Field field(Parameter<?> parameter, Expression expression) {
        return parameter.is(evaluator.evaluate(expression));
    }

    List<Field> fields(List<Setting> settings) {
        return settings.stream()
                .map(setting ->
                        sources.mark(new Field(setting.getKey(), evaluator.evaluate(setting.getValue())), setting))
                .toList();
    }

    Field settings(Parameter<Settings> parameter, EObject owner, List<Setting> settings) {
        return parameter.is(block(owner, fields(settings)));
    }

    /** The settings of a declaration, and its sections as nested blocks. */
    Block properties(EObject owner, List<Setting> settings, List<Section> sections) {
        List<Field> properties = new ArrayList<>(fields(settings));
        sections.forEach(section -> properties.add(section(section, section.getSettings())));
        return block(owner, properties);
    }

    Field section(Section section, List<Setting> settings) {
        return sources.mark(new Field(section.getKey(), block(section, fields(settings))), section);
    }

    /** A node, and its port if one is pinned. */
    List<Field> end(LinkEnd end, Parameter<?> node, Parameter<?> port) {
        return end.getPort() == null
                ? List.of(field(node, end.getNode()))
                : List.of(field(node, end.getNode()), field(port, end.getPort()));
    }

    Block block(EObject origin, List<Field> fields) {
        return sources.mark(new Block(List.copyOf(fields)), origin);
    }

    Block block(EObject origin, Field... fields) {
        return block(origin, List.of(fields));
    }

    static <T> Field list(Parameter<?> parameter, List<T> elements, Function<T, Value> lower) {
        return parameter.is(new Value.Sequence(elements.stream().map(lower).toList()));
    }

    /** The declaration that a value names. The name may have come through a param, so it is looked up from where it was written. */
    <T extends Declaration> Optional<T> declaration(Value.Term name, Class<T> kind, String noun) {
        EObject written = sources.origin(name).orElseThrow();
        ImportedModels imports = ImportedModels.of(written.eResource());
        Optional<T> found = imports.all(kind).stream()
                .filter(candidate -> candidate.getName().equals(name.name()))
                .findFirst();
        if (found.isEmpty()) {
            diagnostics.report(
                    Rule.UNKNOWN_NAME,
                    ModelLocations.of(written),
                    "there is no %s `%s`".formatted(noun, name.name()),
                    Spelling.hint(name.name(), imports.names(kind)));
        }
        return found;
    }

    /** The declaration that a property names, lowered. */
    <T extends Declaration> Optional<Value> named(
            Block settings, Parameter<String> property, Class<T> kind, BiFunction<T, Lowering, Value> lower) {
        return settings.find(property.name())
                .filter(Value.Term.class::isInstance)
                .map(name -> declaration((Value.Term) name, kind, property.name())
                        .map(found -> lower.apply(found, this))
                        .orElse(Value.Invalid.INSTANCE));
    }

    /** Whether the declaration of that name is on the wanted fabric, or on one that this extends. One on no known fabric has had its error. */
    boolean isOn(Value.Term name, Fabric actual, Fabric wanted) {
        boolean isOn = FabricChain.of(wanted).contains(actual);
        if (!isOn && !actual.eIsProxy()) {
            diagnostics.report(
                    Rule.CONFLICTING_PROPERTIES,
                    ModelLocations.of(sources.origin(name).orElseThrow()),
                    "`%s` is on `%s`, not on `%s`".formatted(name.name(), actual.getName(), wanted.getName()),
                    "");
        }
        return isOn;
    }

    /** Runs rules of the runtime on a lowered value, and reports their problems at the text that it came from. */
    public <T> Optional<T> check(Value root, BiFunction<TypeCheckContext.FileSource, ProblemSite, T> rules) {
        ProblemSite site = ProblemSite.root();
        Optional<T> result = ProblemSite.attempt(() -> rules.apply(
                path -> ModelLoader.sibling(sources.origin(path).orElseThrow().eResource(), path.text()), site));
        site.problems()
                .forEach(problem -> diagnostics.add(
                        locate(problem, sources.locate(problem, root).orElseThrow())));
        return result;
    }

    /** The runtime knows nothing of params, so it cannot see that a word it does not know is a misspelt one. */
    private static Diagnostic locate(Problem problem, EObject origin) {
        SourceLocation place = ModelLocations.of(origin);
        boolean unknownWord = ReferenceNames.isUndeclared(origin)
                && (problem.rule() == Rule.WRONG_TYPE || problem.rule() == Rule.UNKNOWN_NAME)
                && !problem.hint().startsWith("did you mean");
        return (unknownWord
                        ? Spelling.nearest(place.text(), ReferenceNames.valuesAt(origin))
                        : Optional.<String>empty())
                .map(near -> near.equals(place.text())
                        ? new Diagnostic(
                                problem.rule(),
                                problem.severity(),
                                place,
                                problem.message(),
                                "params stand on the right of `expect`")
                        : new Diagnostic(
                                Rule.UNKNOWN_NAME,
                                Severity.ERROR,
                                place,
                                "there is no param `" + place.text() + "`",
                                "did you mean `" + near + "`?"))
                .orElseGet(() -> Diagnostic.of(problem, place));
    }
}
