package dev.heddle.dsl.scoping;

import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Experiment;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FabricStudy;
import dev.heddle.dsl.model.FaultEvent;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.model.ListExpression;
import dev.heddle.dsl.model.Loop;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.PartsList;
import dev.heddle.dsl.model.PolicyProfile;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.model.Setting;
import dev.heddle.dsl.model.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.naming.QualifiedName;
import org.eclipse.xtext.resource.IEObjectDescription;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.scoping.IScope;
import org.eclipse.xtext.scoping.Scopes;
import org.eclipse.xtext.scoping.impl.MapBasedScope;

/**
 * Scopes by place. In a value a name is a loop variable, else a param, else a node; at a link's end a node goes first, and
 * in a table a lane.
 * On the left of {@code expect} it is a traffic or a job. A name that none of these explains is left to the catalog.
 */
public class HeddleScopeProvider extends AbstractHeddleScopeProvider {
    @Override
    public IScope getScope(EObject context, EReference reference) {
        if (reference.getEReferenceType() == ModelPackage.Literals.FABRIC) {
            return declared(context, Fabric.class, IScope.NULLSCOPE);
        }
        if (reference == ModelPackage.Literals.SWEEP__PARAM) {
            return declared(context, Param.class, IScope.NULLSCOPE);
        }
        if (context instanceof Reference name && name.isCall()) {
            return IScope.NULLSCOPE;
        }
        QosProfile qos = EcoreUtil2.getContainerOfType(context, QosProfile.class);
        if (qos != null && !(context instanceof Reference)) {
            return Scopes.scopeFor(qos.getLanes());
        }
        if (qos != null && context.eContainingFeature() == ModelPackage.Literals.PAIR_EXPRESSION__KEY) {
            return Scopes.scopeFor(qos.getLanes(), declared(context, Param.class, IScope.NULLSCOPE));
        }
        Experiment experiment = EcoreUtil2.getContainerOfType(context, Experiment.class);
        if (isMeasured(context)) {
            return experiment == null
                    ? IScope.NULLSCOPE
                    : Scopes.scopeFor(experiment.getTraffics(), Scopes.scopeFor(experiment.getJobs()));
        }
        if (context.eContainer() instanceof FaultEvent event
                && "rack".equals(event.getKind())
                && context.equals(event.getNodes())) {
            return declared(context, Param.class, members(context, FloorLayout.class, FloorLayout::getRacks));
        }
        Optional<Fabric> fabric = fabricAt(context);
        IScope values = Scopes.scopeFor(
                variables(context),
                declared(context, Param.class, byProperty(context, nodes(fabric, IScope.NULLSCOPE))));
        return context.eContainingFeature() == ModelPackage.Literals.LINK_END__NODE ? nodes(fabric, values) : values;
    }

    /** The fabric whose nodes can be named at a place. */
    private static Optional<Fabric> fabricAt(EObject context) {
        Declaration declaration = EcoreUtil2.getContainerOfType(context, Declaration.class);
        if (declaration instanceof FabricStudy study) {
            return Optional.ofNullable(study.getFabric());
        }
        if (declaration instanceof FaultSchedule schedule) {
            return Optional.ofNullable(schedule.getFabric());
        }
        return declaration instanceof Fabric fabric ? Optional.of(fabric) : Optional.empty();
    }

    /** A lane and a level may have the same name, so the property says which kind is meant. */
    private static IScope byProperty(EObject context, IScope otherwise) {
        EObject value = context.eContainer() instanceof ListExpression list ? list : context;
        return switch (value.eContainer() instanceof Setting setting ? String.valueOf(setting.getKey()) : "") {
            case "qos" -> declared(context, QosProfile.class, IScope.NULLSCOPE);
            case "parts" -> declared(context, PartsList.class, IScope.NULLSCOPE);
            case "faults" -> declared(context, FaultSchedule.class, IScope.NULLSCOPE);
            case "layout" -> declared(context, FloorLayout.class, IScope.NULLSCOPE);
            case "policy" -> declared(context, PolicyProfile.class, IScope.NULLSCOPE);
            case "level", "default_level" -> members(context, QosProfile.class, QosProfile::getLevels);
            case "partition" -> members(context, PolicyProfile.class, PolicyProfile::getPartitions);
            case "application" -> members(context, PolicyProfile.class, PolicyProfile::getApplications);
            default -> otherwise;
        };
    }

    private static <T extends Declaration> IScope members(
            EObject context, Class<T> kind, Function<T, List<? extends Named>> of) {
        return Scopes.scopeFor(ImportedModels.of(context.eResource()).all(kind).stream()
                .flatMap(owner -> of.apply(owner).stream())
                .toList());
    }

    private static IScope declared(EObject context, Class<? extends Declaration> kind, IScope outer) {
        return indexed(
                kind,
                context.eResource(),
                () -> ImportedModels.of(context.eResource()).all(kind),
                outer);
    }

    private static IScope nodes(Optional<Fabric> fabric, IScope outer) {
        return fabric.filter(found -> !found.eIsProxy())
                .map(found -> indexed(found, found.eResource(), () -> FabricChain.nodes(found), outer))
                .orElse(outer);
    }

    /** The names are indexed once, until the resource is edited, so that linking a cluster's cables takes linear time. */
    private static IScope indexed(
            Object key, Resource resource, Supplier<List<? extends Named>> elements, IScope outer) {
        Map<QualifiedName, IEObjectDescription> byName = ((XtextResource) resource)
                .getCache()
                .get(key, resource, () -> {
                    Map<QualifiedName, IEObjectDescription> index = new LinkedHashMap<>();
                    Scopes.scopedElementsFor(elements.get())
                            .forEach(element -> index.putIfAbsent(element.getName(), element));
                    return index;
                });
        return new MapBasedScope(outer, byName, false) {};
    }

    private static boolean isMeasured(EObject element) {
        return element.eContainingFeature() == ModelPackage.Literals.EXPECTATION__MEASURED
                || (element.eContainer() != null && isMeasured(element.eContainer()));
    }

    /** Those of the enclosing loops, innermost first. A variable's own range sees only the variables before it. */
    public static List<Variable> variables(EObject context) {
        List<Variable> visible = new ArrayList<>();
        for (EObject child = context; child.eContainer() != null; child = child.eContainer()) {
            if (child.eContainer() instanceof Loop loop) {
                int position = loop.getVariables().indexOf(child);
                visible.addAll(
                        position < 0 ? loop.getVariables() : loop.getVariables().subList(0, position));
            }
        }
        return visible;
    }
}
