package dev.heddle.dsl.lsp;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Between places and the protocol's positions, both of which count UTF-16 units. */
final class LspRanges {
    private LspRanges() {}

    static Range of(SourceLocation place) {
        return new Range(position(place), position(place.end()));
    }

    private static Position position(SourceLocation place) {
        return new Position(place.line() - 1, place.column() - 1);
    }

    /** A position past the end of its line is that end. */
    static int offset(SourceText source, Position position) {
        int line = Math.max(0, Math.min(position.getLine(), source.text().length() + 1)) + 1;
        int start = source.startOf(line);
        int end = source.startOf(line + 1);
        while (end > start && "\r\n".indexOf(source.text().charAt(end - 1)) >= 0) {
            end--;
        }
        return start + Math.max(0, Math.min(position.getCharacter(), end - start));
    }

    static SourceLocation place(SourceText source, Range range) {
        int start = offset(source, range.getStart());
        return source.place(start, Math.max(0, offset(source, range.getEnd()) - start));
    }
}
