package dev.heddle.eclipse;

import dev.heddle.dsl.ide.EditedFile;
import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;

/** Formats the active editor's text, unless it has a syntax error. */
public final class FormatHandler extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        ITextEditor editor = HandlerUtil.getActiveEditor(event).getAdapter(ITextEditor.class);
        IDocument document = EditorBuffers.documentOf(editor);
        Optional<String> formatted = EditorBuffers.edited(document).flatMap(EditedFile::formatted);
        editor.getEditorSite()
                .getActionBars()
                .getStatusLineManager()
                .setErrorMessage(formatted.isPresent() ? null : "Mend the syntax error first.");
        formatted.filter(text -> !text.equals(document.get())).ifPresent(text -> {
            int caret = ((ITextSelection) editor.getSelectionProvider().getSelection()).getOffset();
            document.set(text);
            editor.selectAndReveal(Math.min(caret, text.length()), 0);
        });
        return null;
    }
}
