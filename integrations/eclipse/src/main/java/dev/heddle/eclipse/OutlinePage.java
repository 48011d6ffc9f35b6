package dev.heddle.eclipse;

import dev.heddle.dsl.ide.Outline;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.IAdapterFactory;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.jface.viewers.AbstractTreeViewer;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.TreeNode;
import org.eclipse.jface.viewers.TreeNodeContentProvider;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.texteditor.ITextEditor;
import org.eclipse.ui.views.contentoutline.ContentOutlinePage;
import org.eclipse.ui.views.contentoutline.IContentOutlinePage;
import org.jspecify.annotations.Nullable;

/** The Outline view's page for a model. It follows the text, and a selection in it shows the name in the editor. */
public final class OutlinePage extends ContentOutlinePage {
    private static final int PAUSE_MILLIS = 300;

    private final ITextEditor editor;
    private final IDocument document;
    private final Runnable refresh = this::refresh;
    private final IDocumentListener onEdit =
            EditorBuffers.onChange(() -> Display.getDefault().timerExec(PAUSE_MILLIS, refresh));

    /** The Generic Editor has no outline of its own, and asks for an adapter. */
    public static final class Factory implements IAdapterFactory {
        @Override
        public <T> @Nullable T getAdapter(Object adaptable, Class<T> type) {
            return adaptable instanceof ITextEditor editor
                            && EditorBuffers.fileOf(EditorBuffers.documentOf(editor))
                                    .isPresent()
                    ? type.cast(new OutlinePage(editor))
                    : null;
        }

        @Override
        public Class<?>[] getAdapterList() {
            return new Class<?>[] {IContentOutlinePage.class};
        }
    }

    private OutlinePage(ITextEditor editor) {
        this.editor = editor;
        document = EditorBuffers.documentOf(editor);
    }

    @Override
    public void createControl(Composite parent) {
        super.createControl(parent);
        TreeViewer tree = getTreeViewer();
        tree.setContentProvider(new TreeNodeContentProvider());
        tree.setLabelProvider(LabelProvider.createTextProvider(
                node -> entry(node).keyword() + " " + entry(node).name().text()));
        tree.setAutoExpandLevel(AbstractTreeViewer.ALL_LEVELS);
        tree.addSelectionChangedListener(
                event -> Optional.ofNullable(event.getStructuredSelection().getFirstElement())
                        .filter(any -> tree.getControl().isFocusControl())
                        .map(node -> entry(node).name().place())
                        .ifPresent(place -> editor.selectAndReveal(place.offset(), place.length())));
        document.addDocumentListener(onEdit);
        refresh();
    }

    private static Outline entry(Object node) {
        return (Outline) ((TreeNode) node).getValue();
    }

    private void refresh() {
        if (!getControl().isDisposed()) {
            EditorBuffers.edited(document)
                    .ifPresent(edited -> getTreeViewer().setInput(nodes(Outline.of(edited.root()))));
        }
    }

    private static TreeNode[] nodes(List<Outline> entries) {
        return entries.stream()
                .map(entry -> {
                    TreeNode node = new TreeNode(entry);
                    node.setChildren(nodes(entry.parts()));
                    return node;
                })
                .toArray(TreeNode[]::new);
    }

    @Override
    public void dispose() {
        document.removeDocumentListener(onEdit);
        super.dispose();
    }
}
