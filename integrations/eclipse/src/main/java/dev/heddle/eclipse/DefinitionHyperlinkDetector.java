package dev.heddle.eclipse;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.ide.Navigation;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.hyperlink.AbstractHyperlinkDetector;
import org.eclipse.jface.text.hyperlink.IHyperlink;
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
            EditorBuffers.reveal(target);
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
