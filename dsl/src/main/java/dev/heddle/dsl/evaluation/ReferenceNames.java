package dev.heddle.dsl.evaluation;

import static java.util.stream.Collectors.joining;

import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.scoping.HeddleScopeProvider;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLocations;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;

/** Names as they are written, whether or not they link to a declaration. */
public final class ReferenceNames {
    private ReferenceNames() {}

    /** With its members: {@code latency.mean}. */
    public static String of(Reference reference) {
        Named target = reference.getTarget();
        String head = target.eIsProxy()
                ? ModelLocations.of(reference, ModelPackage.Literals.REFERENCE__TARGET)
                        .text()
                : target.getName();
        return Stream.concat(Stream.of(head), reference.getMembers().stream()).collect(joining("."));
    }

    /** Whether an element is a lone name that links to nothing. */
    public static boolean isUndeclared(EObject element) {
        return element instanceof Reference reference
                && !reference.isCall()
                && reference.getSubscripts().isEmpty()
                && reference.getTarget().eIsProxy();
    }

    /** The loop variables and params that could stand at a place. */
    public static List<String> valuesAt(EObject element) {
        return Stream.concat(
                        HeddleScopeProvider.variables(element).stream().map(Named::getName),
                        ImportedModels.of(element.eResource()).names(Param.class).stream())
                .toList();
    }
}
