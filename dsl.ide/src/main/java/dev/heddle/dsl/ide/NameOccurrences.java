package dev.heddle.dsl.ide;

import com.google.common.collect.Streams;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.model.ApplicationBlock;
import dev.heddle.dsl.model.ArbitrationBlock;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Node;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.PartitionBlock;
import dev.heddle.dsl.model.PartsList;
import dev.heddle.dsl.model.PolicyProfile;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.model.ServiceLevel;
import dev.heddle.dsl.model.Sweep;
import dev.heddle.dsl.model.VirtualLane;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.Token;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/** Where a file declares or uses each name. */
final class NameOccurrences {
    record Occurrence(Named target, SourceLocation place, boolean declares) {}

    private final EditedFile edited;
    private final NavigableMap<Integer, Occurrence> byOffset = new TreeMap<>();
    private final Map<String, List<Named>> namedByValue;
    private final Map<Named, SourceLocation> undecided = new HashMap<>();

    private NameOccurrences(EditedFile edited) {
        this.edited = edited;
        namedByValue = ImportedModels.of(edited.resource()).all(Declaration.class).stream()
                .flatMap(declaration -> Stream.concat(Stream.of(declaration), declaration.eContents().stream()))
                .filter(element -> Stream.of(
                                QosProfile.class,
                                PolicyProfile.class,
                                PartsList.class,
                                PartitionBlock.class,
                                ApplicationBlock.class,
                                FaultSchedule.class,
                                FloorLayout.class,
                                ServiceLevel.class,
                                VirtualLane.class,
                                Node.class)
                        .anyMatch(kind -> kind.isInstance(element)))
                .map(Named.class::cast)
                .filter(named -> named.getName() != null)
                .collect(Collectors.groupingBy(Named::getName));
        edited.resource().getAllContents().forEachRemaining(this::collect);
    }

    static NameOccurrences of(EditedFile edited) {
        return edited.resource()
                .getCache()
                .get(NameOccurrences.class, edited.resource(), () -> new NameOccurrences(edited));
    }

    Collection<Occurrence> all() {
        return byOffset.values();
    }

    Optional<Occurrence> at(int offset) {
        return Optional.ofNullable(byOffset.floorEntry(offset))
                .map(Map.Entry::getValue)
                .filter(found -> offset <= found.place().end().offset());
    }

    /** A use that may mean this declaration or another of its name, depending on params. */
    Optional<SourceLocation> undecidedUse(Named target) {
        return Optional.ofNullable(undecided.get(target));
    }

    private void collect(EObject element) {
        if (element instanceof Named named && named.getName() != null) {
            places(named, ModelPackage.Literals.NAMED__NAME).forEach(place -> add(named, place, true));
        }
        for (EReference reference : element.eClass().getEAllReferences()) {
            if (!reference.isContainment()) {
                List<?> targets = reference.isMany()
                        ? (List<?>) element.eGet(reference)
                        : Collections.singletonList(element.eGet(reference));
                Streams.forEachPair(
                        targets.stream().filter(Named.class::isInstance),
                        places(element, reference),
                        (target, place) -> addUse(meanings(element, (Named) target, place), place));
            }
        }
        if (element instanceof Reference metric) {
            places(metric, ModelPackage.Literals.REFERENCE__MEMBERS)
                    .limit(1)
                    .forEach(place -> addUse(ofMetric(metric, place), place));
        }
    }

    /** The linker takes the first level of a name, whichever qos it is in. */
    private List<Named> meanings(EObject element, Named linked, SourceLocation place) {
        if (linked.eIsProxy()) {
            return travels(element) ? namedByValue.getOrDefault(place.text(), List.of()) : List.of();
        }
        if (linked.eContainer() instanceof PolicyProfile) {
            return inProfileAt("policy", place, linked.getClass());
        }
        return linked instanceof ServiceLevel ? inProfileAt("qos", place, ServiceLevel.class) : List.of(linked);
    }

    /** A param, a sweep, a policy or `arbitration on` can hold a name that is looked up only where it arrives. */
    private static boolean travels(EObject element) {
        return element instanceof Reference reference
                && !reference.isCall()
                && Stream.of(Param.class, Sweep.class, PolicyProfile.class, ArbitrationBlock.class)
                        .anyMatch(holder -> EcoreUtil2.getContainerOfType(element, holder) != null);
    }

    /** As in {@code lane.Bulk.borrows}. */
    private List<Named> ofMetric(Reference metric, SourceLocation member) {
        return switch (places(metric, ModelPackage.Literals.REFERENCE__TARGET)
                .map(SourceLocation::text)
                .collect(Collectors.joining())) {
            case "lane" -> inProfileAt("qos", member, VirtualLane.class);
            case "level" -> inProfileAt("qos", member, ServiceLevel.class);
            default -> List.of();
        };
    }

    /** Those with the name at a place, in the qos or policy of its fabric. Where a param chooses that, in any. */
    private List<Named> inProfileAt(String keyword, SourceLocation name, Class<? extends Named> kind) {
        Optional<Token> owner =
                edited.profileOf(keyword, edited.root().blockAt(name.offset())).flatMap(Statement::name);
        return namedByValue.getOrDefault(name.text(), List.of()).stream()
                .filter(kind::isInstance)
                .filter(named -> owner.isEmpty()
                        || (named.eContainer() instanceof Declaration profile
                                && owner.get().is(profile.getName())))
                .toList();
    }

    private void addUse(List<Named> meanings, SourceLocation place) {
        if (meanings.size() == 1) {
            add(meanings.get(0), place, false);
        } else {
            meanings.forEach(meaning -> undecided.putIfAbsent(meaning, place));
        }
    }

    private Stream<SourceLocation> places(EObject element, EStructuralFeature feature) {
        return NodeModelUtils.findNodesForFeature(element, feature).stream()
                .filter(node -> node.getLength() > 0)
                .map(node -> edited.source().place(node.getOffset(), node.getLength()));
    }

    private void add(Named target, SourceLocation place, boolean declares) {
        byOffset.put(place.offset(), new Occurrence(target, place, declares));
    }
}
