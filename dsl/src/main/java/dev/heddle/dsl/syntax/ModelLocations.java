package dev.heddle.dsl.syntax;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import java.util.List;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.impl.MinimalEObjectImpl;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;

/** Where the elements of a model stand in its text. */
public final class ModelLocations {
    private ModelLocations() {}

    /** The name by which the user gave a file. */
    private static final class Label extends AdapterImpl {
        private final String name;

        Label(String name) {
            this.name = name;
        }

        @Override
        public boolean isAdapterForType(Object type) {
            return type == Label.class;
        }
    }

    /** A cross-reference is no element, and so needs one to stand for it where a finding is to point at it. */
    private static final class StandIn extends MinimalEObjectImpl {
        private final EObject owner;
        private final EReference feature;

        StandIn(EObject owner, EReference feature) {
            this.owner = owner;
            this.feature = feature;
        }
    }

    public static EObject standIn(EObject owner, EReference reference) {
        return new StandIn(owner, reference);
    }

    static void label(Resource resource, String name) {
        resource.eAdapters().add(new Label(name));
    }

    /** The same object until the resource is edited. */
    public static SourceText source(Resource resource) {
        XtextResource parsed = (XtextResource) resource;
        return parsed.getCache()
                .get(
                        SourceText.class,
                        resource,
                        () -> new SourceText(
                                EcoreUtil.getAdapter(resource.eAdapters(), Label.class) instanceof Label label
                                        ? label.name
                                        : ModelLoader.path(resource).toString(),
                                parsed.getParseResult().getRootNode().getText()));
    }

    /** What a finding about an element underlines: the key of a setting, the name of a declaration, or else all of it. */
    public static SourceLocation of(EObject element) {
        if (element instanceof StandIn part) {
            return of(part.owner, part.feature);
        }
        for (String heading : List.of("name", "key")) {
            EStructuralFeature feature = element.eClass().getEStructuralFeature(heading);
            if (feature != null && element.eGet(feature) instanceof String) {
                return of(element, feature);
            }
        }
        return whole(element);
    }

    public static SourceLocation whole(EObject element) {
        return place(element, NodeModelUtils.findActualNodeFor(element));
    }

    public static SourceLocation of(EObject element, EStructuralFeature feature) {
        return of(element, feature, 0);
    }

    /** Of one value in a list. */
    public static SourceLocation of(EObject element, EStructuralFeature feature, int index) {
        return place(
                element, NodeModelUtils.findNodesForFeature(element, feature).get(index));
    }

    /** An element's tokens, with comments and runs of white space reduced to one space. */
    public static String tokens(EObject element) {
        return NodeModelUtils.getTokenText(NodeModelUtils.findActualNodeFor(element));
    }

    private static SourceLocation place(EObject element, INode node) {
        return source(element.eResource()).place(node.getOffset(), node.getLength());
    }
}
