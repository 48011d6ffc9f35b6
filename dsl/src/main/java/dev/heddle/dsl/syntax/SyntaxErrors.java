package dev.heddle.dsl.syntax;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.NumberLiteral;
import dev.heddle.dsl.syntax.TolerantReader.TokenInContext;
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

    private final List<TokenInContext> tokens;
    private final HeddleSyntaxErrorProvider.ParserStop finding;
    private final int stop;

    private SyntaxErrors(List<TokenInContext> tokens, HeddleSyntaxErrorProvider.ParserStop finding) {
        this.tokens = tokens;
        this.finding = finding;
        stop = IntStream.range(0, tokens.size())
                .filter(i -> at(i).place().end().offset() > finding.offset())
                .findFirst()
                .orElse(tokens.size() - 1);
    }

    public static Optional<Diagnostic> first(XtextResource resource) {
        Iterator<INode> errors = resource.getParseResult().getSyntaxErrors().iterator();
        if (!errors.hasNext()) {
            return EcoreUtil2.getAllContentsOfType(resource.getContents().get(0), NumberLiteral.class).stream()
                    .flatMap(literal -> strayWord(literal).stream())
                    .findFirst();
        }
        SourceText source = ModelLocations.source(resource);
        List<TokenInContext> tokens = new TolerantReader(Token.scan(source), source).contexts();
        return Optional.of(new SyntaxErrors(tokens, HeddleSyntaxErrorProvider.ParserStop.of(errors.next())).explain());
    }

    /** Line breaks carry no meaning, so a stray word that begins a line parses as the unit of the line above. */
    private static Optional<Diagnostic> strayWord(NumberLiteral literal) {
        String word = literal.getUnit();
        if (word == null || Unit.of(word).isPresent()) {
            return Optional.empty();
        }
        SourceLocation place = ModelLocations.of(literal, ModelPackage.Literals.NUMBER_LITERAL__UNIT);
        String hint =
                Spelling.suggest(word, StatementKeywords.all()).orElse("a setting is written `" + word + " = ...`");
        return place.line() == ModelLocations.of(literal).line()
                ? Optional.empty()
                : Optional.of(
                        new Diagnostic(Rule.SYNTAX, Severity.ERROR, place, "`" + word + "` is not a keyword", hint));
    }

    private TokenInContext at(int index) {
        return tokens.get(Math.max(0, Math.min(index, tokens.size() - 1)));
    }

    /** The reader also begins a statement after an unfinished one, and then the mistake lies in that one. */
    private boolean followsWholeStatement(int i) {
        TokenInContext before = at(i - 1);
        boolean unfinished = StatementKeywords.CONTINUING.contains(before.text())
                || (before.begins() && StatementKeywords.isKeyword(before.text()));
        boolean standsOut = before.is("{")
                || before.is("}")
                || before.token().linesBefore(at(i).token().start()) > 0
                || StatementKeywords.isKeyword(at(i).text());
        return at(i).begins() && at(i).isInBlock() && (i == 0 || (standsOut && !unfinished));
    }

    private Diagnostic explain() {
        if (finding.badEscape()
                && at(stop).text().endsWith("\"")
                && at(stop).text().contains("\\")) {
            return error(
                    at(stop).place(),
                    "a backslash in a string starts an escape",
                    "write paths with `/`, or a backslash as `\\\\`");
        }
        int first = Math.max(0, stop - 1);
        while (first > 0 && !followsWholeStatement(first)) {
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
        return IntStream.rangeClosed(first, Math.min(stop + LOOKAHEAD, tokens.size() - 1))
                .boxed()
                .flatMap(i -> suspects.stream().flatMap(suspect -> suspect.apply(i).stream()))
                .findFirst()
                .orElseGet(this::unexpected);
    }

    private Optional<Diagnostic> strayCharacter(int i) {
        TokenInContext here = at(i);
        if (here.token().opensBracket() && here.depth() >= DepthLimitedParser.MAX_DEPTH) {
            return Optional.of(new Diagnostic(
                    Rule.LIMIT_EXCEEDED,
                    Severity.ERROR,
                    here.place(),
                    "brackets nest more than " + DepthLimitedParser.MAX_DEPTH + " deep here",
                    ""));
        }
        return StrayCharacters.explain(here.text()).map(why -> error(here.place(), why.message(), why.hint()));
    }

    private Optional<Diagnostic> misplacedBracket(int i) {
        TokenInContext here = at(i);
        Token opener = here.opener();
        if (opener == null) {
            return when(here.token().closesBracket(), here, "this `" + here.text() + "` closes nothing", "remove it");
        }
        String closer = opener.closingBracket();
        boolean overrun = !opener.is("{") && (here.is("{") || (here.begins() && !isClosed(i, closer)));
        boolean unclosed =
                here.isEnd() || overrun || (here.token().closesBracket() && !here.is(closer) && !opener.is("{"));
        return Optional.of(
                        error(opener.place(), "this `" + opener.text() + "` is never closed", "add `" + closer + "`"))
                .filter(any -> unclosed);
    }

    /** Whether the bracket that is open before a token gets its closer later. */
    private boolean isClosed(int from, String closer) {
        int depth = 0;
        for (TokenInContext later : tokens.subList(from, tokens.size())) {
            depth += later.token().opensBracket() ? 1 : later.token().closesBracket() ? -1 : 0;
            if (depth < 0) {
                return later.is(closer);
            }
        }
        return false;
    }

    private Optional<Diagnostic> badBeginning(int i) {
        TokenInContext word = at(i);
        TokenInContext next = at(i + 1);
        List<String> allowed = StatementKeywords.in(word.block());
        if (!followsWholeStatement(i) || allowed.contains(word.text())) {
            return Optional.empty();
        }
        if (next.is("=")) {
            return when(
                    !StatementKeywords.takesSettings(word.block()),
                    word,
                    "a setting cannot stand here",
                    word.opener() == null
                            ? "move it into a block, or write `param " + word.text() + " = ...`"
                            : "a loop holds links and loops");
        }
        if (StatementKeywords.isKeyword(word.text())) {
            return when(
                    true,
                    word,
                    "`%s` must stand %s".formatted(word.text(), StatementKeywords.home(word.text())),
                    word.opener() == null ? "" : "move it, or check that the blocks above are closed");
        }
        if (word.block().equals("faults") && StatementKeywords.ACTIONS.contains(word.text())) {
            return when(true, word, "a fault starts with its time", StatementKeywords.form("at"));
        }
        Optional<String> near = Spelling.nearest(word.text(), allowed);
        if (near.isPresent() || next.is("{") || at(i + 2).is("{") || !StatementKeywords.takesSettings(word.block())) {
            return when(true, word, "`" + word.text() + "` is not a keyword", Spelling.hint(word.text(), allowed));
        }
        return when(
                StrayCharacters.explain(next.text()).isEmpty(),
                word,
                "`=` is missing after `" + word.text() + "`",
                "write `" + word.text() + " = ...`");
    }

    private Optional<Diagnostic> misspeltFault(int i) {
        TokenInContext word = at(i);
        List<String> known = word.statement().equals("random")
                ? StatementKeywords.DRAWN
                : Stream.concat(StatementKeywords.ACTIONS.stream(), StatementKeywords.PARTS.stream())
                        .toList();
        boolean applies = Math.abs(i - stop) <= 1
                && word.block().equals("faults")
                && !word.begins()
                && !known.contains(word.text());
        return Spelling.suggest(word.text(), known)
                .flatMap(hint -> when(applies, word, "`" + word.text() + "` is not expected here", hint));
    }

    private Optional<Diagnostic> missingValue(int i) {
        if (!at(i + 1).is("=") || !at(i).token().isWord()) {
            return Optional.empty();
        }
        TokenInContext value = at(i + 2);
        if (value.is("{")) {
            return when(
                    true,
                    at(i + 1),
                    "a value cannot be in braces",
                    StatementKeywords.isKeyword(at(i).text())
                            ? StatementKeywords.form(at(i).text())
                            : "a list is written `[1, 2]`");
        }
        boolean nextStatement = value.place().line() > at(i).place().line()
                && (at(i + 3).is("=") || StatementKeywords.isKeyword(value.text()));
        return when(
                value.isEnd() || value.token().closesBracket() || nextStatement,
                at(i),
                "`" + at(i).text() + "` has no value",
                "write one after `=`");
    }

    private Optional<Diagnostic> strayComma(int i) {
        TokenInContext here = at(i);
        boolean stray = here.is(",") && here.isInBlock() && !here.statement().equals("for");
        boolean decimal = at(i - 1).token().isNumber()
                && at(i + 1).token().isNumber()
                && at(i + 1).place().offset() == here.place().end().offset();
        return decimal
                ? when(stray, here, "a number holds no comma", "write a decimal point, and no thousands separator")
                : when(
                        stray,
                        here,
                        "a comma cannot stand here",
                        "settings need no separator, and a list is written `[1, 2]`");
    }

    private Optional<Diagnostic> badPunctuation(int i) {
        TokenInContext here = at(i);
        TokenInContext before = at(i - 1);
        TokenInContext after = at(i + 1);
        if (here.is("%") && (!before.token().isNumber() || after.token().isNumber())) {
            return when(
                    true,
                    here,
                    "`%` means percent; there is no remainder operator",
                    "close a ring with a link of its own");
        }
        if (here.is(".")
                && after.token().isNumber()
                && !after.text().contains(".")
                && !before.token().isNumber()
                && !before.token().isWord()) {
            return when(true, here, "a number starts with a digit", "write `0." + after.text() + "`");
        }
        if (here.is("=") && here.statement().equals("expect") && here.isInBlock()) {
            return when(true, here, "`expect` needs a comparison", "write `==`, `<`, `<=`, `>`, `>=` or `!=`");
        }
        return Optional.empty();
    }

    private Optional<Diagnostic> unitAfterName(int i) {
        TokenInContext here = at(i);
        TokenInContext before = at(i - 1);
        boolean afterName = before.token().isWord()
                && !before.begins()
                && !at(i - 2).begins()
                && Unit.of(before.text()).isEmpty();
        boolean inValue = i >= stop - 1
                && here.token().isWord()
                && !here.begins()
                && !at(i + 1).is("=");
        return Unit.of(here.text())
                .flatMap(unit -> when(
                        inValue && (afterName || before.is(")")),
                        here,
                        "a unit follows only a number",
                        "write `... * " + Quantity.of(1, unit) + "`"));
    }

    private Diagnostic unexpected() {
        TokenInContext here = at(stop);
        String found = here.isEnd() ? "the end of the file" : "`" + here.text() + "`";
        String hint = StatementKeywords.form(
                here.begins() && !StatementKeywords.isKeyword(here.text())
                        ? at(stop - 1).statement()
                        : here.statement());
        if (!finding.expected().isEmpty() && !finding.expected().equals("}")) {
            return error(here.place(), "expected `%s`, but found %s".formatted(finding.expected(), found), hint);
        }
        return error(
                here.place(),
                here.begins() ? "this statement is incomplete or malformed" : found + " is not expected here",
                hint.isEmpty() ? "a setting is written `name = value`" : hint);
    }

    private static Optional<Diagnostic> when(boolean applies, TokenInContext here, String message, String hint) {
        return applies ? Optional.of(error(here.place(), message, hint)) : Optional.empty();
    }

    private static Diagnostic error(SourceLocation place, String message, String hint) {
        return new Diagnostic(Rule.SYNTAX, Severity.ERROR, place, message, hint);
    }
}
