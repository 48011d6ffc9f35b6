package dev.heddle.dsl.formatting;

import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.dsl.syntax.SyntaxErrors;
import dev.heddle.dsl.syntax.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.xtext.resource.XtextResource;

/**
 * Rewrites the white space between tokens, and nothing else. A block that stands on one line stays there; any other gets
 * a line for each statement. Line breaks within a statement, single blank lines, a byte-order mark and the kind of line
 * ending are kept.
 */
public final class ModelFormatter {
    private static final String INDENT = "  ";
    private static final Set<String> TIGHT_AFTER = Set.of("(", "[", ".", "..");
    private static final Set<String> TIGHT_BEFORE = Set.of(")", "]", ",", ".", "..", ":", "%");

    private final List<Token> tokens;
    private final SpacingHints marks;
    private final String newline;
    private final StringBuilder text = new StringBuilder();
    private final Deque<Level> open = new ArrayDeque<>();
    /** Of the line being written. */
    private int indent;

    /** An open bracket, with the indent of the line that it counts from. */
    private record Level(boolean isBlock, boolean spansLines, int indent) {}

    private ModelFormatter(XtextResource file) {
        String original = ModelLocations.source(file).text();
        tokens = Token.scan(ModelLocations.source(file));
        marks = SpacingHints.of(file);
        newline = Pattern.compile("\r\n?|\n")
                .matcher(original)
                .results()
                .findFirst()
                .map(MatchResult::group)
                .orElse("\n");
        text.append(original.startsWith("\uFEFF") ? "\uFEFF" : "");
        open.push(new Level(true, true, -1));
    }

    /** Empty for a text with a syntax error. */
    public static Optional<String> format(XtextResource file) {
        if (SyntaxErrors.first(file).isPresent()) {
            return Optional.empty();
        }
        String formatted = new ModelFormatter(file).print();
        if (!words(ModelLocations.source(file)).equals(words(new SourceText("", formatted)))) {
            throw new IllegalStateException("formatting would change the model");
        }
        return Optional.of(formatted);
    }

    private static List<String> words(SourceText source) {
        return Token.scan(source).stream()
                .map(token -> token.text().stripTrailing())
                .toList();
    }

    private String print() {
        Set<Token> spanning = spanningBrackets();
        int statementIndent = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (i > 0) {
                separate(i);
            }
            text.append(token.text().stripTrailing());
            statementIndent = marks.statements().contains(token.start()) ? indent : statementIndent;
            if (token.opensBracket()) {
                open.push(new Level(token.is("{"), spanning.contains(token), token.is("{") ? statementIndent : indent));
            } else if (token.closesBracket()) {
                open.pop();
            }
        }
        return tokens.isEmpty() ? text.toString() : text + newline;
    }

    private Set<Token> spanningBrackets() {
        Set<Token> spanning = new HashSet<>();
        Deque<Token> openers = new ArrayDeque<>();
        for (Token token : tokens) {
            if (token.opensBracket()) {
                openers.push(token);
            } else if (token.closesBracket()) {
                Token opener = openers.pop();
                if (opener.linesBefore(token.start()) > 0) {
                    spanning.add(opener);
                }
            }
        }
        return spanning;
    }

    private void separate(int index) {
        Token before = tokens.get(index - 1);
        Token token = tokens.get(index);
        Level level = open.element();
        boolean closes = token.closesBracket();
        boolean begins = marks.statements().contains(token.start());
        int breaks = Math.min(closes || before.opensBracket() ? 1 : 2, before.linesBefore(token.start()));
        if ((begins || token.is("}")) && level.spansLines()) {
            breaks = Math.max(1, breaks);
        } else if (token.is("{") && before.kind() != Token.Kind.COMMENT) {
            breaks = 0;
        }
        if (breaks == 0) {
            text.append(space(before, token, begins));
            return;
        }
        indent = level.indent() + (closes ? 0 : level.isBlock() && continuesStatement(index) ? 2 : 1);
        text.append(newline.repeat(breaks)).append(INDENT.repeat(indent));
    }

    /** A comment is indented like what follows it. */
    private boolean continuesStatement(int index) {
        return tokens.subList(index, tokens.size()).stream()
                .filter(token -> token.kind() != Token.Kind.COMMENT)
                .findFirst()
                .filter(token -> !token.is("}") && !marks.statements().contains(token.start()))
                .isPresent();
    }

    private String space(Token before, Token token, boolean begins) {
        if (before.kind() == Token.Kind.COMMENT || token.kind() == Token.Kind.COMMENT) {
            return " ";
        }
        if (begins) {
            return before.is("{") ? " " : INDENT;
        }
        boolean tight = TIGHT_AFTER.contains(before.text())
                || TIGHT_BEFORE.contains(token.text())
                || marks.prefixes().contains(before.start())
                || marks.suffixes().contains(token.start())
                || (before.is("{") && token.is("}"));
        return tight ? "" : " ";
    }
}
