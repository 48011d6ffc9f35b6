package dev.heddle.dsl.validation;

import com.google.common.collect.Streams;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.evaluation.ReferenceNames;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FabricStudy;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.model.Loop;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.PartsList;
import dev.heddle.dsl.model.PolicyProfile;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.model.Study;
import dev.heddle.dsl.model.Sweep;
import dev.heddle.dsl.scoping.FabricChain;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.resource.Resource;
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
        requireDistinct(imports.all(PartsList.class), "parts list");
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

    /** A file without fabrics is there to be imported. A name counts wherever it stands, since a param may carry it. */
    void warnOfUnusedQos(Resource file) {
        if (imports.all(Fabric.class).stream().noneMatch(fabric -> fabric.eResource() == file)
                || imports.all(QosProfile.class).isEmpty()) {
            return;
        }
        Set<String> mentioned = Streams.concat(
                        imports.all(Param.class).stream(),
                        imports.all(Study.class).stream().flatMap(study -> study.getSweeps().stream()),
                        imports.all(Fabric.class).stream().flatMap(fabric -> fabric.getSettings().stream()))
                .flatMap(owner -> EcoreUtil2.getAllContentsOfType(owner, Reference.class).stream())
                .map(ReferenceNames::of)
                .collect(Collectors.toSet());
        imports.all(QosProfile.class).stream()
                .filter(qos -> qos.eResource() == file && !mentioned.contains(qos.getName()))
                .forEach(qos -> diagnostics.report(
                        Rule.UNUSED_QOS,
                        ModelLocations.of(qos),
                        "no fabric uses `" + qos.getName() + "`",
                        "add `qos = " + qos.getName() + "` to a fabric"));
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

    /** Returns whether the fabric can be lowered. */
    boolean checkReferences(Fabric fabric) {
        Fabric first = FabricChain.of(fabric).get(0);
        if (first.getBase() == null) {
            return true;
        }
        if (isLinked(first, ModelPackage.Literals.FABRIC__BASE, Fabric.class, "fabric")) {
            diagnostics.report(
                    Rule.CONFLICTING_PROPERTIES,
                    ModelLocations.of(first, ModelPackage.Literals.FABRIC__BASE),
                    "`" + first.getName() + "` would extend itself",
                    "");
        }
        return false;
    }

    /** Returns whether the schedule can be lowered. */
    boolean checkReferences(FaultSchedule schedule) {
        return isLinked(schedule, ModelPackage.Literals.FAULT_SCHEDULE__FABRIC, Fabric.class, "fabric")
                && checkReferences(schedule.getFabric());
    }

    /** Returns whether the study can be lowered. */
    boolean checkReferences(Study study) {
        boolean linked = !(study instanceof FabricStudy dependent)
                || (isLinked(study, ModelPackage.Literals.FABRIC_STUDY__FABRIC, Fabric.class, "fabric")
                        && checkReferences(dependent.getFabric()));
        if (study instanceof FloorLayout layout) {
            linked &= checkOthers(layout);
        }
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

    private boolean checkOthers(FloorLayout layout) {
        Set<Fabric> seen = new HashSet<>(Set.of(layout.getFabric()));
        boolean linked = true;
        for (int i = 0; i < layout.getOthers().size(); i++) {
            Fabric other = layout.getOthers().get(i);
            SourceLocation place = ModelLocations.of(layout, ModelPackage.Literals.FLOOR_LAYOUT__OTHERS, i);
            if (!seen.add(other)) {
                diagnostics.report(
                        Rule.DUPLICATE_NAME, place, "`" + other.getName() + "` is on this floor already", "");
                linked = false;
            }
            linked &= isLinked(other, place, Fabric.class, "fabric") && checkReferences(other);
        }
        return linked;
    }

    private boolean isLinked(EObject element, EReference reference, Class<? extends Declaration> kind, String noun) {
        return isLinked((EObject) element.eGet(reference), ModelLocations.of(element, reference), kind, noun);
    }

    private boolean isLinked(EObject target, SourceLocation place, Class<? extends Declaration> kind, String noun) {
        if (!target.eIsProxy()) {
            return true;
        }
        String hint = Spelling.suggest(place.text(), imports.names(kind))
                .orElse("declare `%s %s ...`, or import the file that does".formatted(noun, place.text()));
        diagnostics.report(Rule.UNKNOWN_NAME, place, "there is no %s `%s`".formatted(noun, place.text()), hint);
        return false;
    }
}
