package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.syntax.Brackets;
import dev.heddle.dsl.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What can be typed at an offset.
 *
 * @param replaced the part of a word that is typed already
 */
public record Completion(Place replaced, List<Proposal> proposals) {
    public static Completion at(Draft draft, int offset) {
        Optional<Token> touched = draft.tokens.stream()
                .filter(token -> token.start() < offset && offset <= token.end())
                .findFirst();
        int start = touched.filter(Token::isWord).map(Token::start).orElse(offset);
        if (touched.filter(token -> isWithin(token, offset)).isPresent()) {
            return new Completion(draft.source().place(offset, 0), List.of());
        }
        Spot spot = Spot.at(draft, start);
        if (spot.isOfMetrics()) {
            start = startOfMetric(spot, start);
            spot = Spot.at(draft, start);
        }
        return new Completion(
                draft.source().place(start, offset - start),
                propose(spot).distinct().toList());
    }

    private static boolean isWithin(Token token, int offset) {
        return token.text().startsWith("//")
                || (offset < token.end() && !token.isWord())
                || token.kind() == Token.Kind.STRING;
    }

    /** A metric's name has dots in it. */
    private static int startOfMetric(Spot spot, int wordStart) {
        int start = wordStart;
        for (int i = spot.before().size() - 1;
                i > 0
                        && spot.before().get(i).end() == start
                        && (spot.before().get(i).isWord()
                                || spot.before().get(i).is("."));
                i--) {
            start = spot.before().get(i).start();
        }
        return start;
    }

    private static Stream<Proposal> propose(Spot spot) {
        if (spot.before().isEmpty()) {
            return Beginnings.at(spot);
        }
        Optional<Stream<Proposal>> fixed = Headings.at(spot);
        if (fixed.isPresent()) {
            return fixed.get();
        }
        if (Statement.mustGoOn(spot.before()) || Brackets.opens(spot.last().text())) {
            return new Values(spot).propose();
        }
        List<Proposal> units = spot.last().kind() == Token.Kind.NUMBER ? new Values(spot).units() : List.of();
        boolean mayEnd =
                spot.isSetting() && !spot.isInBrackets() && (units.isEmpty() || new Values(spot).takesPlainNumber());
        return Stream.concat(units.stream(), mayEnd ? Beginnings.at(spot) : Stream.empty());
    }
}
