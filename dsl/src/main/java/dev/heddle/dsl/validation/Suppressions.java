package dev.heddle.dsl.validation;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.model.Model;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.Suppression;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.EcoreUtil2;

/** The warnings that a model has asked not to hear of. An error is never suppressed. */
final class Suppressions {
    private static final List<String> WARNINGS =
            Stream.of(Rule.values()).filter(Rule::canWarn).map(Rule::toString).toList();

    private final Diagnostics diagnostics;
    private final Map<Suppression, Predicate<Diagnostic>> silenced = new LinkedHashMap<>();

    Suppressions(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    void read(Model model) {
        Stream.<EObject>concat(Stream.of(model), model.getDeclarations().stream())
                .flatMap(owner -> EcoreUtil2.typeSelect(owner.eContents(), Suppression.class).stream())
                .forEach(this::read);
    }

    private void read(Suppression suppression) {
        String rule = suppression.getRule();
        if (!WARNINGS.contains(rule)) {
            boolean isError =
                    Stream.of(Rule.values()).anyMatch(known -> known.toString().equals(rule));
            diagnostics.report(
                    Rule.BAD_SUPPRESSION,
                    ModelLocations.of(suppression, ModelPackage.Literals.SUPPRESSION__RULE),
                    isError
                            ? "`" + rule + "` is an error, and only warnings can be suppressed"
                            : "there is no warning `" + rule + "`",
                    isError ? "" : Spelling.hint(rule, WARNINGS));
        } else if (suppression.getReason().isBlank()) {
            diagnostics.report(
                    Rule.BAD_SUPPRESSION,
                    ModelLocations.of(suppression, ModelPackage.Literals.SUPPRESSION__REASON),
                    "a suppression needs a reason",
                    "say why the warning does not matter here");
        } else {
            Predicate<SourceLocation> scope = scope(suppression.eContainer());
            silenced.put(suppression, found -> found.rule().toString().equals(rule) && scope.test(found.place()));
        }
    }

    private static Predicate<SourceLocation> scope(EObject owner) {
        if (owner instanceof Model) {
            List<SourceText> files = ImportedModels.of(owner.eResource()).models().stream()
                    .map(model -> ModelLocations.source(model.eResource()))
                    .toList();
            return place -> files.contains(place.source());
        }
        SourceLocation whole = ModelLocations.whole(owner);
        return place -> place.source() == whole.source()
                && place.offset() >= whole.offset()
                && place.offset() < whole.end().offset();
    }

    /** Of a file's own, for the rules that have been applied in full. An imported file's may be needed by another importer. */
    void warnOfUnused(Resource file, Predicate<Rule> wasApplied) {
        List<Diagnostic> found = diagnostics.sorted();
        silenced.forEach((suppression, silences) -> {
            boolean isKnown = Stream.of(Rule.values())
                    .filter(wasApplied)
                    .anyMatch(rule -> rule.toString().equals(suppression.getRule()));
            if (suppression.eResource() == file && isKnown && found.stream().noneMatch(silences)) {
                diagnostics.report(
                        Rule.UNUSED_SUPPRESSION,
                        ModelLocations.of(suppression, ModelPackage.Literals.SUPPRESSION__RULE),
                        "there is no `" + suppression.getRule() + "` to suppress here",
                        "remove this line");
            }
        });
    }

    boolean lets(Diagnostic diagnostic) {
        return diagnostic.isError()
                || silenced.values().stream().noneMatch(suppression -> suppression.test(diagnostic));
    }
}
