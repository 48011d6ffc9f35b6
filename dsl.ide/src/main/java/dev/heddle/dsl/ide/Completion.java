package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What can be typed at an offset.
 *
 * @param replaced the part of a word that is typed already
 */
public record Completion(SourceLocation replaced, List<Proposal> proposals) {
    public static Completion at(EditedFile edited, int offset) {
        Optional<Token> touched = edited.tokens.stream()
                .filter(token -> token.start() < offset && offset <= token.end())
                .findFirst();
        int start = touched.filter(Token::isWord).map(Token::start).orElse(offset);
        if (touched.filter(token -> isWithin(token, offset)).isPresent()) {
            return new Completion(edited.source().place(offset, 0), List.of());
        }
        CursorContext cursor = CursorContext.at(edited, start);
        if (cursor.isOfMetrics()) {
            start = startOfMetric(cursor, start);
            cursor = CursorContext.at(edited, start);
        }
        return new Completion(
                edited.source().place(start, offset - start),
                propose(cursor).distinct().toList());
    }

    private static boolean isWithin(Token token, int offset) {
        return token.text().startsWith("//")
                || (offset < token.end() && !token.isWord())
                || token.kind() == Token.Kind.STRING;
    }

    /** A metric's name has dots in it. */
    private static int startOfMetric(CursorContext cursor, int wordStart) {
        int start = wordStart;
        for (int i = cursor.before().size() - 1;
                i > 0
                        && cursor.before().get(i).end() == start
                        && (cursor.before().get(i).isWord()
                                || cursor.before().get(i).is("."));
                i--) {
            start = cursor.before().get(i).start();
        }
        return start;
    }

    private static Stream<Proposal> propose(CursorContext cursor) {
        if (cursor.before().isEmpty()) {
            return StatementProposals.at(cursor);
        }
        Optional<Stream<Proposal>> fixed = HeadingProposals.at(cursor);
        if (fixed.isPresent()) {
            return fixed.get();
        }
        if (Statement.mustGoOn(cursor.before()) || cursor.last().opensBracket()) {
            return new ValueProposals(cursor).propose();
        }
        List<Proposal> units =
                cursor.last().kind() == Token.Kind.NUMBER ? new ValueProposals(cursor).units() : List.of();
        boolean mayEnd = cursor.isSetting()
                && !cursor.isInBrackets()
                && (units.isEmpty() || new ValueProposals(cursor).takesPlainNumber());
        return Stream.concat(units.stream(), mayEnd ? StatementProposals.at(cursor) : Stream.empty());
    }
}
