package dev.heddle.eclipse;

import dev.heddle.dsl.ide.HoverText;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.jspecify.annotations.Nullable;

/** The hover. */
public final class HoverProvider implements ITextHover {
    @Override
    @SuppressWarnings("deprecation") // The interface still demands it.
    public @Nullable String getHoverInfo(ITextViewer viewer, IRegion region) {
        return EditorBuffers.edited(viewer.getDocument())
                .flatMap(edited -> HoverText.at(edited, region.getOffset()))
                .map(hover -> EditorBuffers.plain(hover.text()))
                .orElse(null);
    }

    @Override
    public IRegion getHoverRegion(ITextViewer viewer, int offset) {
        return new Region(offset, 0);
    }
}
