package dev.heddle.eclipse;

import dev.heddle.dsl.ide.SemanticHighlight;
import dev.heddle.dsl.ide.TokenRole;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.IPresentationDamager;
import org.eclipse.jface.text.presentation.IPresentationRepairer;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Color;
import org.jspecify.annotations.Nullable;

/** A name's colour can depend on any line, so each change colours the whole text. */
public final class SemanticHighlighter extends PresentationReconciler
        implements IPresentationDamager, IPresentationRepairer {
    /** Of middle brightness, so that they can be read on light and on dark themes. */
    private static final Map<TokenRole, Color> COLOURS = Map.of(
            TokenRole.KEYWORD,
            new Color(175, 60, 150),
            TokenRole.PROPERTY,
            new Color(50, 110, 200),
            TokenRole.ENTRY,
            new Color(160, 110, 20),
            TokenRole.METRIC,
            new Color(50, 110, 200),
            TokenRole.PARAM,
            new Color(200, 90, 60),
            TokenRole.DECLARATION,
            new Color(20, 140, 150),
            TokenRole.UNIT,
            new Color(50, 140, 80),
            TokenRole.NUMBER,
            new Color(50, 140, 80),
            TokenRole.STRING,
            new Color(190, 80, 80),
            TokenRole.COMMENT,
            new Color(128, 128, 128));

    private @Nullable IDocument document;

    public SemanticHighlighter() {
        setDamager(this, IDocument.DEFAULT_CONTENT_TYPE);
        setRepairer(this, IDocument.DEFAULT_CONTENT_TYPE);
    }

    @Override
    public void setDocument(@Nullable IDocument shown) {
        document = shown;
    }

    @Override
    public IRegion getDamageRegion(ITypedRegion partition, DocumentEvent event, boolean partitionChanged) {
        return partition;
    }

    @Override
    public void createPresentation(TextPresentation presentation, ITypedRegion damage) {
        presentation.setDefaultStyleRange(new StyleRange(damage.getOffset(), damage.getLength(), null, null));
        for (SemanticHighlight part : Optional.ofNullable(document)
                .flatMap(EditorBuffers::edited)
                .map(SemanticHighlight::of)
                .orElse(List.of())) {
            presentation.addStyleRange(new StyleRange(
                    part.place().offset(),
                    part.place().length(),
                    COLOURS.get(part.role()),
                    null,
                    part.role() == TokenRole.KEYWORD ? SWT.BOLD : SWT.NORMAL));
        }
    }
}
