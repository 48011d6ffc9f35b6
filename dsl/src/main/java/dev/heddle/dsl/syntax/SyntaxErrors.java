package dev.heddle.dsl.syntax;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.NumberLiteral;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.resource.XtextResource;

/**
 * Explains a file's first syntax error in the user's terms. What the parser reports after it is mostly a consequence.
 * The parser stops near a mistake, not always at it, so the common ones are looked for in the tokens around that point.
 */
public final class SyntaxErrors {
    private static final int LOOKAHEAD = 2;

    private final List<Lexeme> lexemes;
    private final ParserFindings.Finding finding;
    private final int stop;

    private SyntaxErrors(List<Lexeme> lexemes, ParserFindings.Finding finding) {
        this.lexemes = lexemes;
        this.finding = finding;
        stop = IntStream.range(0, lexemes.size())
                .filter(i -> at(i).place().end().offset() > finding.offset())
                .findFirst()
                .orElse(lexemes.size() - 1);
    }

    public static Optional<Diagnostic> first(XtextResource resource) {
        Iterator<INode> errors = resource.getParseResult().getSyntaxErrors().iterator();
        if (!errors.hasNext()) {
            return EcoreUtil2.getAllContentsOfType(resource.getContents().get(0), NumberLiteral.class).stream()
                    .flatMap(literal -> strayWord(literal).stream())
                    .findFirst();
        }
        List<Lexeme> lexemes = Lexeme.scan(resource.getParseResult().getRootNode(), Places.source(resource));
        return Optional.of(new SyntaxErrors(lexemes, ParserFindings.Finding.of(errors.next())).explain());
    }

    /** Line breaks carry no meaning, so a stray word that begins a line parses as the unit of the line above. */
    private static Optional<Diagnostic> strayWord(NumberLiteral literal) {
        String word = literal.getUnit();
        if (word == null || Unit.of(word).isPresent()) {
            return Optional.empty();
        }
        Place place = Places.of(literal, ModelPackage.Literals.NUMBER_LITERAL__UNIT);
        String hint = Spelling.suggest(word, Keywords.all()).orElse("a setting is written `" + word + " = ...`");
        return place.line() == Places.of(literal).line()
                ? Optional.empty()
                : Optional.of(
                        new Diagnostic(Rule.SYNTAX, Severity.ERROR, place, "`" + word + "` is not a keyword", hint));
    }

    private Lexeme at(int index) {
        return lexemes.get(Math.max(0, Math.min(index, lexemes.size() - 1)));
    }

    private Diagnostic explain() {
        if (finding.badEscape()
                && at(stop).text().endsWith("\"")
                && at(stop).text().contains("\\")) {
            return error(
                    at(stop),
                    "a backslash in a string starts an escape",
                    "write paths with `/`, or a backslash as `\\\\`");
        }
        int first = Math.max(0, stop - 1);
        while (first > 0 && !at(first).begins()) {
            first--;
        }
        List<IntFunction<Optional<Diagnostic>>> suspects = List.of(
                this::strayCharacter,
                this::misplacedBracket,
                this::badBeginning,
                this::misspeltFault,
                this::missingValue,
                this::strayComma,
                this::badPunctuation,
                this::unitAfterName);
        return IntStream.rangeClosed(first, Math.min(stop + LOOKAHEAD, lexemes.size() - 1))
                .boxed()
                .flatMap(i -> suspects.stream().flatMap(suspect -> suspect.apply(i).stream()))
                .findFirst()
                .orElseGet(this::unexpected);
    }

    private Optional<Diagnostic> strayCharacter(int i) {
        Lexeme lexeme = at(i);
        if (Brackets.opens(lexeme.text()) && lexeme.depth() >= DepthLimitedParser.MAX_DEPTH) {
            return Optional.of(new Diagnostic(
                    Rule.LIMIT_EXCEEDED,
                    Severity.ERROR,
                    lexeme.place(),
                    "brackets nest more than " + DepthLimitedParser.MAX_DEPTH + " deep here",
                    ""));
        }
        return StrayCharacters.explain(lexeme.text()).map(why -> error(lexeme, why.message(), why.hint()));
    }

    private Optional<Diagnostic> misplacedBracket(int i) {
        Lexeme lexeme = at(i);
        Lexeme opener = lexeme.opener();
        if (opener == null) {
            return when(
                    Brackets.closes(lexeme.text()), lexeme, "this `" + lexeme.text() + "` closes nothing", "remove it");
        }
        String closer = Brackets.closerOf(opener.text());
        boolean overrun = !opener.is("{")
                && (lexeme.is("{")
                        || (at(i + 1).is("=")
                                && lexeme.place().line() > at(i - 1).place().line()
                                && !at(i - 1).is(",")
                                && !Brackets.opens(at(i - 1).text())
                                && !isClosed(i, opener)));
        boolean unclosed =
                lexeme.isEnd() || overrun || (Brackets.closes(lexeme.text()) && !lexeme.is(closer) && !opener.is("{"));
        return when(unclosed, opener, "this `" + opener.text() + "` is never closed", "add `" + closer + "`");
    }

    private boolean isClosed(int from, Lexeme opener) {
        return lexemes.stream().skip(from).anyMatch(later -> later.depth() <= opener.depth());
    }

    private Optional<Diagnostic> badBeginning(int i) {
        Lexeme word = at(i);
        Lexeme next = at(i + 1);
        List<String> allowed = Keywords.in(word.block());
        if (!word.begins() || allowed.contains(word.text())) {
            return Optional.empty();
        }
        if (next.is("=")) {
            return when(
                    !Keywords.takesSettings(word.block()),
                    word,
                    "a setting cannot stand here",
                    word.opener() == null
                            ? "move it into a block, or write `param " + word.text() + " = ...`"
                            : "a loop holds links and loops");
        }
        if (Keywords.isKeyword(word.text())) {
            return when(
                    true,
                    word,
                    "`%s` must stand %s".formatted(word.text(), Keywords.home(word.text())),
                    word.opener() == null ? "" : "move it, or check that the blocks above are closed");
        }
        if (word.block().equals("faults") && Keywords.ACTIONS.contains(word.text())) {
            return when(true, word, "a fault starts with its time", Keywords.form("at"));
        }
        Optional<String> near = Spelling.nearest(word.text(), allowed);
        if (near.isPresent() || next.is("{") || at(i + 2).is("{") || !Keywords.takesSettings(word.block())) {
            return when(true, word, "`" + word.text() + "` is not a keyword", Spelling.hint(word.text(), allowed));
        }
        return when(
                StrayCharacters.explain(next.text()).isEmpty(),
                word,
                "`=` is missing after `" + word.text() + "`",
                "write `" + word.text() + " = ...`");
    }

    private Optional<Diagnostic> misspeltFault(int i) {
        Lexeme word = at(i);
        List<String> known = word.statement().equals("random")
                ? Keywords.DRAWN
                : Stream.concat(Keywords.ACTIONS.stream(), Keywords.PARTS.stream())
                        .toList();
        boolean applies = Math.abs(i - stop) <= 1
                && word.block().equals("faults")
                && !word.begins()
                && !known.contains(word.text());
        return Spelling.suggest(word.text(), known)
                .flatMap(hint -> when(applies, word, "`" + word.text() + "` is not expected here", hint));
    }

    private Optional<Diagnostic> missingValue(int i) {
        if (!at(i + 1).is("=") || !at(i).isWord()) {
            return Optional.empty();
        }
        Lexeme value = at(i + 2);
        if (value.is("{")) {
            return when(
                    true,
                    at(i + 1),
                    "a value cannot be in braces",
                    Keywords.isKeyword(at(i).text()) ? Keywords.form(at(i).text()) : "a list is written `[1, 2]`");
        }
        boolean nextStatement =
                value.place().line() > at(i).place().line() && (at(i + 3).is("=") || Keywords.isKeyword(value.text()));
        return when(
                value.isEnd() || Brackets.closes(value.text()) || nextStatement,
                at(i),
                "`" + at(i).text() + "` has no value",
                "write one after `=`");
    }

    private Optional<Diagnostic> strayComma(int i) {
        Lexeme lexeme = at(i);
        boolean stray =
                lexeme.is(",") && lexeme.isInBlock() && !lexeme.statement().equals("for");
        boolean decimal = at(i - 1).isNumber()
                && at(i + 1).isNumber()
                && at(i + 1).place().offset() == lexeme.place().end().offset();
        return decimal
                ? when(stray, lexeme, "a number holds no comma", "write a decimal point, and no thousands separator")
                : when(
                        stray,
                        lexeme,
                        "a comma cannot stand here",
                        "settings need no separator, and a list is written `[1, 2]`");
    }

    private Optional<Diagnostic> badPunctuation(int i) {
        Lexeme lexeme = at(i);
        Lexeme before = at(i - 1);
        Lexeme after = at(i + 1);
        if (lexeme.is("%") && (!before.isNumber() || after.isNumber())) {
            return when(
                    true,
                    lexeme,
                    "`%` means percent; there is no remainder operator",
                    "close a ring with a link of its own");
        }
        if (lexeme.is(".") && after.isNumber() && !before.isNumber() && !before.isWord()) {
            return when(true, lexeme, "a number starts with a digit", "write `0." + after.text() + "`");
        }
        if (lexeme.is("=") && lexeme.statement().equals("expect") && lexeme.isInBlock()) {
            return when(true, lexeme, "`expect` needs a comparison", "write `==`, `<`, `<=`, `>`, `>=` or `!=`");
        }
        return Optional.empty();
    }

    private Optional<Diagnostic> unitAfterName(int i) {
        Lexeme lexeme = at(i);
        Lexeme before = at(i - 1);
        boolean afterName = before.isWord()
                && !before.begins()
                && !at(i - 2).begins()
                && Unit.of(before.text()).isEmpty();
        boolean inValue = i >= stop - 1
                && lexeme.isWord()
                && !lexeme.begins()
                && !at(i + 1).is("=");
        return Unit.of(lexeme.text())
                .flatMap(unit -> when(
                        inValue && (afterName || before.is(")")),
                        lexeme,
                        "a unit follows only a number",
                        "write `... * " + Quantity.of(1, unit) + "`"));
    }

    private Diagnostic unexpected() {
        Lexeme lexeme = at(stop);
        String found = lexeme.isEnd() ? "the end of the file" : "`" + lexeme.text() + "`";
        String hint = Keywords.form(
                lexeme.begins() && !Keywords.isKeyword(lexeme.text())
                        ? at(stop - 1).statement()
                        : lexeme.statement());
        if (!finding.expected().isEmpty() && !finding.expected().equals("}")) {
            return error(lexeme, "expected `%s`, but found %s".formatted(finding.expected(), found), hint);
        }
        return error(
                lexeme,
                lexeme.begins() ? "this statement is incomplete or malformed" : found + " is not expected here",
                hint.isEmpty() ? "a setting is written `name = value`" : hint);
    }

    private static Optional<Diagnostic> when(boolean applies, Lexeme lexeme, String message, String hint) {
        return applies ? Optional.of(error(lexeme, message, hint)) : Optional.empty();
    }

    private static Diagnostic error(Lexeme lexeme, String message, String hint) {
        return new Diagnostic(Rule.SYNTAX, Severity.ERROR, lexeme.place(), message, hint);
    }
}
