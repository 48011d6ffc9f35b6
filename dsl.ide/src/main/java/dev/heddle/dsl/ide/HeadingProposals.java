package dev.heddle.dsl.ide;

import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.StatementKeywords;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.rule.Rule;
import dev.heddle.topology.generator.LeafSpine;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fixed words and the names between a statement's keyword and its value or block. */
final class HeadingProposals {
    static final List<String> NODE_KINDS = List.of("switch", "host");

    private HeadingProposals() {}

    /** Empty where a value goes. */
    static Optional<Stream<Proposal>> at(CursorContext cursor) {
        int count = cursor.before().size();
        return Optional.ofNullable(
                switch (cursor.keyword()) {
                    case "experiment", "layout", "faults" ->
                        count == 2
                                ? keywords(List.of("on"))
                                : count == 3 || cursor.last().is(",")
                                        ? declared(cursor.edited().declarations("fabric"))
                                        : Stream.empty();
                    case "fabric" ->
                        count == 3
                                ? declared(cursor.edited().declarations("fabric"))
                                : keywords(count == 2 ? List.of("extends") : List.of());
                    case "sweep" -> count == 1 ? declared(cursor.edited().declarations("param")) : null;
                    case "random" -> keywords(count == 1 ? StatementKeywords.DRAWN : List.of());
                    case "for" -> count == 2 ? keywords(List.of("in")) : count == 1 ? Stream.empty() : null;
                    case "suppress" -> count == 1 ? warnings() : keywords(count == 2 ? List.of("because") : List.of());
                    case "at" -> ofFault(cursor);
                    case "level", "threshold", "arbitration" -> ofQos(cursor, count);
                    case "link", "expect", StatementKeywords.TOP -> null;
                    default -> count < 3 ? Stream.<Proposal>empty() : null;
                });
    }

    private static @Nullable Stream<Proposal> ofQos(CursorContext cursor, int count) {
        if (cursor.last().is("on")) {
            return cursor.keyword().equals("arbitration")
                    ? Stream.concat(
                            keywords(List.of("hosts", "switches")),
                            cursor.edited().declarations("fabric").flatMap(fabric -> nodes(fabric, NODE_KINDS)))
                    : declared(cursor.block().all("lane"));
        }
        if (cursor.keyword().equals("level")) {
            return count == 3 ? null : keywords(count == 4 ? List.of("on") : List.of());
        }
        return cursor.has("=") ? null : keywords(count == 1 ? List.of("on") : List.of());
    }

    private static @Nullable Stream<Proposal> ofFault(CursorContext cursor) {
        if (StatementKeywords.ACTIONS.contains(cursor.last().text())) {
            return keywords(cursor.last().is("degrade") ? List.of("link") : StatementKeywords.PARTS);
        }
        if (cursor.last().is("rack")) {
            return declared(cursor.edited().declarations("layout").flatMap(layout -> layout.all("rack")));
        }
        if (StatementKeywords.PARTS.contains(cursor.last().text())) {
            List<String> kinds = NODE_KINDS.stream()
                    .filter(kind -> cursor.last().is("link") || cursor.last().is(kind))
                    .toList();
            return cursor.edited().fabricsOf(cursor.block()).flatMap(fabric -> nodes(fabric, kinds));
        }
        if (Statement.mustGoOn(cursor.before()) || cursor.isInBrackets() || cursor.has("to")) {
            return null;
        }
        if (StatementKeywords.ACTIONS.stream().noneMatch(cursor::has)) {
            return cursor.last().kind() == Token.Kind.NUMBER ? null : keywords(StatementKeywords.ACTIONS);
        }
        return keywords(cursor.has("degrade") && cursor.has("--") ? List.of("to") : List.of());
    }

    private static Stream<Proposal> warnings() {
        return Stream.of(Rule.values())
                .filter(Rule::canWarn)
                .map(rule -> Proposal.of("\"" + rule + "\"", TokenRole.KEYWORD, rule.summary()));
    }

    /** The names of some kinds of node, whether the fabric declares them or {@code leaf_spine} makes them. */
    static Stream<Proposal> nodes(Statement fabric, List<String> kinds) {
        if (fabric.setting("topology")
                .flatMap(topology -> topology.after("="))
                .filter(name -> name.is("leaf_spine"))
                .isEmpty()) {
            return declared(kinds.stream().flatMap(fabric::all));
        }
        return kinds.stream()
                .flatMap(kind -> kind.equals("host")
                        ? Stream.of(LeafSpine.NODE)
                        : Stream.of(LeafSpine.LEAF, LeafSpine.SPINE, LeafSpine.CORE))
                .map(name -> Proposal.of(name, TokenRole.DECLARATION, "An array of `leaf_spine`."));
    }

    static Stream<Proposal> declared(Stream<Statement> declarations) {
        return declarations.flatMap(declaration -> declaration.name().stream()
                .map(name -> Proposal.of(
                        name.text(),
                        List.of("param", "for").contains(declaration.keyword())
                                ? TokenRole.PARAM
                                : TokenRole.DECLARATION,
                        "`" + name.place().lineText().strip() + "`")));
    }

    private static Stream<Proposal> keywords(List<String> words) {
        return words.stream()
                .map(word -> Proposal.of(
                        word,
                        TokenRole.KEYWORD,
                        Explanations.of(Keyword.of(word).orElseThrow())));
    }
}
