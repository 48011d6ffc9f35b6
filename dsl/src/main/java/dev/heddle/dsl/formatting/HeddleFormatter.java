package dev.heddle.dsl.formatting;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.dsl.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.xtext.formatting2.FormatterRequest;
import org.eclipse.xtext.formatting2.IFormatter2;
import org.eclipse.xtext.formatting2.regionaccess.ITextRegionAccess;
import org.eclipse.xtext.formatting2.regionaccess.ITextReplacement;

/** Gives Xtext's clients the layout of {@code heddle fmt}. It leaves a text with a syntax error as it is. */
public class HeddleFormatter implements IFormatter2 {
    @Override
    public List<ITextReplacement> format(FormatterRequest request) {
        ITextRegionAccess regions = request.getTextRegionAccess();
        SourceText source = ModelLocations.source(regions.getResource());
        List<SourceLocation> before = gaps(source);
        List<SourceLocation> after = ModelFormatter.format(regions.getResource())
                .map(text -> gaps(new SourceText("", text)))
                .orElse(before);
        return IntStream.range(0, before.size())
                .filter(i -> !before.get(i).text().equals(after.get(i).text()) && isRequested(before.get(i), request))
                .mapToObj(i -> regions.regionForOffset(
                                before.get(i).offset(), before.get(i).length())
                        .replaceWith(after.get(i).text()))
                .toList();
    }

    /** The white space before each token, and after the last. Formatting changes nothing else. */
    private static List<SourceLocation> gaps(SourceText source) {
        List<SourceLocation> gaps = new ArrayList<>();
        int end = 0;
        for (Token token : Token.scan(source)) {
            gaps.add(source.place(end, token.start() - end));
            end = token.start() + token.text().stripTrailing().length();
        }
        gaps.add(source.place(end, source.text().length() - end));
        return gaps;
    }

    private static boolean isRequested(SourceLocation gap, FormatterRequest request) {
        return request.getRegions().isEmpty()
                || request.getRegions().stream()
                        .anyMatch(region -> region.getOffset() <= gap.offset()
                                && gap.end().offset() <= region.getOffset() + region.getLength());
    }
}
