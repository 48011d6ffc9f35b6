package dev.heddle.dsl.ide;

import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.dsl.syntax.Keywords;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fixed words and the names between a statement's keyword and its value or block. */
final class Headings {
    private Headings() {}

    /** Empty where a value goes. */
    static Optional<Stream<Proposal>> at(Spot spot) {
        int count = spot.before().size();
        return Optional.ofNullable(
                switch (spot.keyword()) {
                    case "experiment", "layout", "faults" ->
                        count == 2
                                ? keywords(List.of("on"))
                                : count == 3 ? declared(spot.draft().declarations("fabric")) : Stream.empty();
                    case "sweep" -> count == 1 ? declared(spot.draft().declarations("param")) : null;
                    case "random" -> keywords(count == 1 ? Keywords.DRAWN : List.of());
                    case "for" -> count == 2 ? keywords(List.of("in")) : count == 1 ? Stream.empty() : null;
                    case "suppress" -> count == 1 ? warnings() : keywords(count == 2 ? List.of("because") : List.of());
                    case "at" -> ofFault(spot);
                    case "level", "threshold", "arbitration" -> ofQos(spot, count);
                    case "link", "expect", Keywords.TOP -> null;
                    default -> count < 3 ? Stream.<Proposal>empty() : null;
                });
    }

    private static @Nullable Stream<Proposal> ofQos(Spot spot, int count) {
        if (spot.last().is("on")) {
            return spot.keyword().equals("arbitration")
                    ? Stream.concat(
                            keywords(List.of("hosts", "switches")),
                            declared(spot.draft().declarations("fabric").flatMap(Headings::nodes)))
                    : declared(spot.block().all("lane"));
        }
        if (spot.keyword().equals("level")) {
            return count == 3 ? null : keywords(count == 4 ? List.of("on") : List.of());
        }
        return spot.has("=") ? null : keywords(count == 1 ? List.of("on") : List.of());
    }

    private static @Nullable Stream<Proposal> ofFault(Spot spot) {
        if (Keywords.ACTIONS.contains(spot.last().text())) {
            return keywords(spot.last().is("degrade") ? List.of("link") : Keywords.PARTS);
        }
        if (Keywords.PARTS.contains(spot.last().text())) {
            return declared(spot.draft().fabricOf(spot.block()).stream()
                    .flatMap(Headings::nodes)
                    .filter(node -> spot.last().is("link") || spot.last().is(node.keyword())));
        }
        if (Statement.mustGoOn(spot.before()) || spot.isInBrackets() || spot.has("to")) {
            return null;
        }
        if (Keywords.ACTIONS.stream().noneMatch(spot::has)) {
            return spot.last().kind() == Token.Kind.NUMBER ? null : keywords(Keywords.ACTIONS);
        }
        return keywords(spot.has("degrade") && spot.has("--") ? List.of("to") : List.of());
    }

    private static Stream<Proposal> warnings() {
        return Stream.of(Rule.values())
                .filter(Rule::canWarn)
                .map(rule -> Proposal.of("\"" + rule + "\"", Role.KEYWORD, rule.summary()));
    }

    static Stream<Statement> nodes(Statement fabric) {
        return Stream.concat(fabric.all("switch"), fabric.all("host"));
    }

    static Stream<Proposal> declared(Stream<Statement> declarations) {
        return declarations.flatMap(declaration -> declaration.name().stream()
                .map(name -> Proposal.of(
                        name.text(),
                        List.of("param", "for").contains(declaration.keyword()) ? Role.PARAM : Role.DECLARATION,
                        "`" + name.place().lineText().strip() + "`")));
    }

    private static Stream<Proposal> keywords(List<String> words) {
        return words.stream()
                .map(word -> Proposal.of(
                        word, Role.KEYWORD, Explanations.of(Keyword.of(word).orElseThrow())));
    }
}
