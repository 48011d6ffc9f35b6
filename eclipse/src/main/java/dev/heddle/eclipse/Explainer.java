package dev.heddle.eclipse;

import dev.heddle.dsl.ide.Hovers;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.jspecify.annotations.Nullable;

/** The hover. */
public final class Explainer implements ITextHover {
    @Override
    @SuppressWarnings("deprecation") // The interface still demands it.
    public @Nullable String getHoverInfo(ITextViewer viewer, IRegion region) {
        return Buffers.draft(viewer.getDocument())
                .flatMap(draft -> Hovers.at(draft, region.getOffset()))
                .map(hover -> Buffers.plain(hover.text()))
                .orElse(null);
    }

    @Override
    public IRegion getHoverRegion(ITextViewer viewer, int offset) {
        return new Region(offset, 0);
    }
}
