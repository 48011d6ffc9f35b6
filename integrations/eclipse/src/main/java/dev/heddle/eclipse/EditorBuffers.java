package dev.heddle.eclipse;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.ide.EditedFile;
import dev.heddle.dsl.syntax.ModelLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.filebuffers.IFileBuffer;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.ILog;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** From Eclipse's documents to the editor services' edited files. */
final class EditorBuffers {
    private EditorBuffers() {}

    /** Empty for a document that is no model on a local disk. */
    static Optional<Path> fileOf(IDocument document) {
        return Optional.ofNullable(FileBuffers.getTextFileBufferManager().getTextFileBuffer(document))
                .flatMap(EditorBuffers::fileOf);
    }

    private static Optional<Path> fileOf(IFileBuffer buffer) {
        return Optional.ofNullable(buffer.getFileStore())
                .map(store -> store.toURI())
                .filter(uri -> "file".equals(uri.getScheme()) && uri.getPath().endsWith(ModelLoader.EXTENSION))
                .map(Path::of);
    }

    static Map<Path, String> texts() {
        Map<Path, String> texts = new HashMap<>();
        for (IFileBuffer buffer : FileBuffers.getTextFileBufferManager().getFileBuffers()) {
            if (buffer instanceof ITextFileBuffer text) {
                fileOf(text)
                        .ifPresent(file -> texts.put(file, text.getDocument().get()));
            }
        }
        return texts;
    }

    static Optional<EditedFile> edited(IDocument document) {
        return fileOf(document).map(file -> {
            Map<Path, String> texts = texts();
            texts.put(file, document.get());
            return EditedFile.of(file, texts);
        });
    }

    static IDocument documentOf(ITextEditor editor) {
        return editor.getDocumentProvider().getDocument(editor.getEditorInput());
    }

    static IDocumentListener onChange(Runnable action) {
        return new IDocumentListener() {
            @Override
            public void documentAboutToBeChanged(DocumentEvent event) {
                // Only the changed text is of interest.
            }

            @Override
            public void documentChanged(DocumentEvent event) {
                action.run();
            }
        };
    }

    /** Opens the file of a place, and selects that. */
    static void reveal(SourceLocation place) {
        try {
            IDE.openEditorOnFileStore(
                            PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage(),
                            EFS.getLocalFileSystem()
                                    .getStore(Path.of(place.source().name()).toUri()))
                    .getAdapter(ITextEditor.class)
                    .selectAndReveal(place.offset(), place.length());
        } catch (PartInitException e) {
            ILog.of(EditorBuffers.class).log(e.getStatus());
        }
    }

    /** Eclipse's plain hovers show Markdown as it is, and break no lines. */
    static String plain(String markdown) {
        return markdown.replaceAll("```\\w*\\n?|`", "")
                .replace("\\*", "*")
                .replaceAll("\\n{3,}", "\n\n")
                .replaceAll("(.{30,44}) (?=.{10})", "$1\n");
    }
}
