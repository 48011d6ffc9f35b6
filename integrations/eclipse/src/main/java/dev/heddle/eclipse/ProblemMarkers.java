package dev.heddle.eclipse;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.ide.BackgroundChecker;
import dev.heddle.dsl.syntax.ModelLoader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.jface.text.ITextInputListener;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.reconciler.IReconciler;
import org.eclipse.jface.text.reconciler.IReconcilingStrategy;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** Keeps the markers of one editor's file: quickly after each edit, and in full whenever a model is saved. */
public final class ProblemMarkers
        implements IReconciler, IDocumentListener, IResourceChangeListener, ITextInputListener {

    private @Nullable ITextViewer viewer;
    private Optional<Watch> watch = Optional.empty();

    private record Watch(IDocument document, IFile file, BackgroundChecker checker) {}

    @Override
    public void install(ITextViewer installed) {
        viewer = installed;
        installed.addTextInputListener(this);
        ResourcesPlugin.getWorkspace().addResourceChangeListener(this, IResourceChangeEvent.POST_CHANGE);
        inputDocumentChanged(null, installed.getDocument());
    }

    @Override
    public void uninstall() {
        Objects.requireNonNull(viewer).removeTextInputListener(this);
        ResourcesPlugin.getWorkspace().removeResourceChangeListener(this);
        inputDocumentAboutToBeChanged(null, null);
    }

    @Override
    public void inputDocumentAboutToBeChanged(@Nullable IDocument old, @Nullable IDocument next) {
        watch.ifPresent(ended -> {
            ended.document().removeDocumentListener(this);
            ended.checker().cancel();
            // Unsaved edits go with the editor, so the markers of a checked project return to those of the file on
            // disk.
            if (HeddleNature.isOn(ended.file().getProject()) && ended.file().exists()) {
                log(ended.checker().inFull(Map.of(), found -> show(ended.file(), found)));
            } else {
                show(ended.file(), List.of());
            }
        });
        watch = Optional.empty();
    }

    @Override
    public void inputDocumentChanged(@Nullable IDocument old, @Nullable IDocument document) {
        watch = Optional.ofNullable(document)
                .flatMap(shown -> EditorBuffers.fileOf(shown)
                        .flatMap(path -> Stream.of(
                                        ResourcesPlugin.getWorkspace().getRoot().findFilesForLocationURI(path.toUri()))
                                .findFirst()
                                .map(file -> new Watch(shown, file, new BackgroundChecker(path)))));
        watch.ifPresent(begun -> begun.document().addDocumentListener(this));
        checkInFull();
    }

    @Override
    public void documentAboutToBeChanged(DocumentEvent event) {
        // Only the changed text is of interest.
    }

    @Override
    public void documentChanged(DocumentEvent event) {
        watch.ifPresent(edited -> log(edited.checker()
                .afterEdit(EditorBuffers.texts(), event.getOffset(), found -> show(edited.file(), found))));
    }

    @Override
    public void resourceChanged(IResourceChangeEvent event) {
        if (savesModel(event.getDelta())) {
            checkInFull();
        }
    }

    private static boolean savesModel(IResourceDelta delta) {
        boolean changed = delta.getKind() != IResourceDelta.CHANGED || (delta.getFlags() & IResourceDelta.CONTENT) != 0;
        return (changed && delta.getResource().getName().endsWith(ModelLoader.EXTENSION))
                || Stream.of(delta.getAffectedChildren()).anyMatch(ProblemMarkers::savesModel);
    }

    private void checkInFull() {
        watch.ifPresent(saved ->
                log(saved.checker().inFull(EditorBuffers.texts(), found -> show(saved.file(), found))));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // This is where its failure ends.
    private static void log(CompletableFuture<Void> check) {
        check.exceptionally(failure -> {
            ILog.of(ProblemMarkers.class).error("Heddle could not check a model", failure);
            return null;
        });
    }

    /** On the display's thread, which keeps the order, and holds no lock that a save waits for. */
    private static void show(IFile file, List<Diagnostic> diagnostics) {
        PlatformUI.getWorkbench().getDisplay().asyncExec(() -> {
            try {
                if (file.exists()) {
                    file.getWorkspace().run(progress -> Markers.replace(file, diagnostics), null, 0, null);
                }
            } catch (CoreException e) {
                ILog.of(ProblemMarkers.class).log(e.getStatus());
            }
        });
    }

    @Override
    public @Nullable IReconcilingStrategy getReconcilingStrategy(String contentType) {
        return null;
    }
}
