package dev.heddle.dsl.validation;

import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FabricStudy;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.model.Loop;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.PolicyProfile;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.Study;
import dev.heddle.dsl.model.Sweep;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.xtext.EcoreUtil2;

/** Each name is declared once, and each reference to a declaration finds one. */
final class NameRules {
    private final ImportedModels imports;
    private final Diagnostics diagnostics;

    NameRules(ImportedModels imports, Diagnostics diagnostics) {
        this.imports = imports;
        this.diagnostics = diagnostics;
    }

    void checkDeclarations() {
        requireDistinct(imports.all(Param.class), "param");
        requireDistinct(imports.all(Fabric.class), "fabric");
        requireDistinct(imports.all(QosProfile.class), "qos");
        requireDistinct(imports.all(PolicyProfile.class), "policy");
        requireDistinct(imports.all(FaultSchedule.class), "schedule");
        requireDistinct(imports.all(Study.class), "study");
        Stream.<Declaration>concat(imports.all(FaultSchedule.class).stream(), imports.all(FloorLayout.class).stream())
                .filter(declaration -> declaration.getName().equals(ExperimentSchema.NONE))
                .forEach(declaration -> diagnostics.report(
                        Rule.DUPLICATE_NAME,
                        ModelLocations.of(declaration),
                        "in an experiment, `none` means that there is none",
                        "choose another name"));
        imports.all(Fabric.class)
                .forEach(fabric -> EcoreUtil2.getAllContentsOfType(fabric, Loop.class)
                        .forEach(loop -> requireDistinct(loop.getVariables(), "variable")));
    }

    private void requireDistinct(List<? extends Named> declarations, String noun) {
        Map<String, Named> seen = new HashMap<>();
        for (Named declaration : declarations) {
            Named first = seen.putIfAbsent(declaration.getName(), declaration);
            if (first != null) {
                diagnostics.report(
                        Rule.DUPLICATE_NAME,
                        ModelLocations.of(declaration),
                        "there is already a %s `%s`".formatted(noun, declaration.getName()),
                        "the other is at " + ModelLocations.of(first));
            }
        }
    }

    /** Returns whether the schedule can be lowered. */
    boolean checkReferences(FaultSchedule schedule) {
        return isLinked(schedule, ModelPackage.Literals.FAULT_SCHEDULE__FABRIC, Fabric.class, "fabric");
    }

    /** Returns whether the study can be lowered. */
    boolean checkReferences(Study study) {
        boolean linked = !(study instanceof FabricStudy)
                || isLinked(study, ModelPackage.Literals.FABRIC_STUDY__FABRIC, Fabric.class, "fabric");
        Set<Param> swept = new HashSet<>();
        for (Sweep sweep : study.getSweeps()) {
            if (!isLinked(sweep, ModelPackage.Literals.SWEEP__PARAM, Param.class, "param")) {
                linked = false;
            } else if (!swept.add(sweep.getParam())) {
                diagnostics.report(
                        Rule.DUPLICATE_NAME,
                        ModelLocations.of(sweep, ModelPackage.Literals.SWEEP__PARAM),
                        "`" + sweep.getParam().getName() + "` is swept twice",
                        "join the values in one list");
                linked = false;
            }
        }
        return linked;
    }

    private boolean isLinked(EObject element, EReference reference, Class<? extends Declaration> kind, String noun) {
        if (!((EObject) element.eGet(reference)).eIsProxy()) {
            return true;
        }
        SourceLocation place = ModelLocations.of(element, reference);
        String hint = Spelling.suggest(
                        place.text(), ImportedModels.of(element.eResource()).names(kind))
                .orElse("declare `%s %s ...`, or import the file that does".formatted(noun, place.text()));
        diagnostics.report(Rule.UNKNOWN_NAME, place, "there is no %s `%s`".formatted(noun, place.text()), hint);
        return false;
    }
}
