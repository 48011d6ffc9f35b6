package dev.heddle.eclipse;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.ide.Navigation;
import java.nio.file.Path;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.ILog;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.hyperlink.AbstractHyperlinkDetector;
import org.eclipse.jface.text.hyperlink.IHyperlink;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;

/** Go to definition, as a hyperlink. */
public final class DefinitionHyperlinkDetector extends AbstractHyperlinkDetector {
    private record Jump(IRegion getHyperlinkRegion, SourceLocation target) implements IHyperlink {
        @Override
        public String getTypeLabel() {
            return "Definition";
        }

        @Override
        public String getHyperlinkText() {
            return "Go to definition";
        }

        @Override
        public void open() {
            try {
                IEditorPart editor = IDE.openEditorOnFileStore(
                        PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage(),
                        EFS.getLocalFileSystem()
                                .getStore(Path.of(target.source().name()).toUri()));
                editor.getAdapter(ITextEditor.class).selectAndReveal(target.offset(), target.length());
            } catch (PartInitException e) {
                ILog.of(DefinitionHyperlinkDetector.class).log(e.getStatus());
            }
        }
    }

    /** Eclipse takes null for none, and no empty array. */
    @Override
    public IHyperlink @Nullable [] detectHyperlinks(ITextViewer viewer, IRegion region, boolean several) {
        return EditorBuffers.edited(viewer.getDocument())
                .flatMap(edited -> edited.tokenAt(region.getOffset())
                        .flatMap(word -> Navigation.definition(edited, region.getOffset())
                                .map(target -> new IHyperlink[] {
                                    new Jump(
                                            new Region(word.start(), word.text().length()), target)
                                })))
                .orElse(null);
    }
}
