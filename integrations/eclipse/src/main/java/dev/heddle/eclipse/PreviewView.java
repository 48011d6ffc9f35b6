package dev.heddle.eclipse;

import static java.util.Objects.requireNonNull;

import dev.heddle.diagram.Diagram;
import dev.heddle.dsl.ide.Preview;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.ui.part.ViewPart;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;

/** Draws the fabric at the caret of the active model. A click on a box shows the text that declares it. */
public final class PreviewView extends ViewPart {
    private static final int POLL_MILLIS = 400;

    private @Nullable Canvas canvas;
    private Preview shown = new Preview(Optional.empty(), List.of(), "Open a .fabric file.");
    private Optional<Request> asked = Optional.empty();
    private boolean isDrawing;

    /** What decides a preview. Comparing these spares listeners on every editor, document and caret. */
    private record Request(Path file, Map<Path, String> texts, int offset) {}

    @Override
    public void createPartControl(Composite parent) {
        Canvas area = new Canvas(parent, SWT.DOUBLE_BUFFERED);
        canvas = area;
        area.addPaintListener(event -> new DiagramPainter(event.gc, area.getClientArea()).paint(shown));
        area.addListener(
                SWT.MouseDown,
                event -> nodeAt(event, area)
                        .ifPresent(node -> EditorBuffers.reveal(shown.sources()
                                .get(shown.diagram().orElseThrow().nodes().indexOf(node)))));
        area.addListener(
                SWT.MouseHover,
                event -> area.setToolTipText(
                        nodeAt(event, area).map(Diagram.Node::tip).orElse("")));
        poll(area);
    }

    private Optional<Diagram.Node> nodeAt(Event event, Canvas area) {
        return shown.diagram().flatMap(diagram -> {
            double scale = DiagramPainter.scale(diagram, area.getClientArea());
            return diagram.nodeAt(event.x / scale, event.y / scale);
        });
    }

    private void poll(Canvas area) {
        if (area.isDisposed()) {
            return;
        }
        Optional<Request> wanted = area.isVisible() && !isDrawing ? request() : Optional.empty();
        if (wanted.isPresent() && !wanted.equals(asked)) {
            asked = wanted;
            draw(wanted.get(), area);
        }
        area.getDisplay().timerExec(POLL_MILLIS, () -> poll(area));
    }

    private Optional<Request> request() {
        return Optional.ofNullable(getSite().getPage().getActiveEditor())
                .map(editor -> editor.getAdapter(ITextEditor.class))
                .flatMap(editor -> EditorBuffers.fileOf(EditorBuffers.documentOf(editor))
                        .map(file -> new Request(
                                file,
                                EditorBuffers.texts(),
                                ((ITextSelection) editor.getSelectionProvider().getSelection()).getOffset())));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Its failure is shown.
    private void draw(Request request, Canvas area) {
        isDrawing = true;
        CompletableFuture.supplyAsync(() -> Preview.of(request.file(), request.texts(), request.offset()))
                .exceptionally(failure ->
                        new Preview(Optional.empty(), List.of(), "Heddle could not draw this: " + failure.getMessage()))
                .thenAcceptAsync(
                        preview -> {
                            isDrawing = false;
                            shown = preview;
                            if (!area.isDisposed()) {
                                setContentDescription(
                                        preview.diagram().map(Diagram::title).orElse(""));
                                area.redraw();
                            }
                        },
                        area.getDisplay()::asyncExec);
    }

    @Override
    public void setFocus() {
        requireNonNull(canvas).setFocus();
    }
}
