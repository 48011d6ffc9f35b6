package dev.heddle.dsl.syntax;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds statements and brackets in a text that need not parse, for completion and for explaining syntax errors. An
 * unclosed bracket lasts until its block ends or a setting starts on a new line.
 */
public final class TolerantReader {
    private final Statement root = new Statement(null);
    private final List<TokenInContext> contexts = new ArrayList<>();
    /** The brackets that are open, innermost first: those of the current statement, then the braces of the blocks. */
    private final Deque<Token> open = new ArrayDeque<>();

    private Statement block = root;
    private int blockDepth;
    private @Nullable Statement current;

    /**
     * A token with what surrounds it.
     *
     * @param opener the innermost bracket that is open before it
     * @param block the keyword of the innermost block
     * @param statement the first word of the statement that it belongs to
     * @param begins whether it is that first word
     */
    record TokenInContext(
            Token token, @Nullable Token opener, int depth, String block, String statement, boolean begins) {
        String text() {
            return token.text();
        }

        SourceLocation place() {
            return token.place();
        }

        boolean is(String text) {
            return token.is(text);
        }

        boolean isEnd() {
            return token.is("");
        }

        /** Whether no round or square bracket is open around it. */
        boolean isInBlock() {
            return opener == null || opener.is("{");
        }
    }

    public TolerantReader(List<Token> all, SourceText source) {
        List<Token> tokens =
                all.stream().filter(token -> !isWholeComment(token)).toList();
        for (int i = 0; i < tokens.size(); i++) {
            read(tokens.get(i), i + 1 < tokens.size() && tokens.get(i + 1).is("="));
        }
        note(
                new Token(
                        Token.Kind.SIGN,
                        "",
                        source.place(
                                tokens.isEmpty()
                                        ? 0
                                        : tokens.get(tokens.size() - 1).end(),
                                0)),
                false);
    }

    /** One that is never closed is a mistake to point at. */
    private static boolean isWholeComment(Token token) {
        return token.text().startsWith("//") || token.text().matches("(?s)/\\*.*\\*/");
    }

    /** The file, which has no head. */
    public Statement root() {
        return root;
    }

    /** Each token but the comments, and an empty one for the end of the text. */
    List<TokenInContext> contexts() {
        return contexts;
    }

    private void read(Token token, boolean isKey) {
        boolean begins = token.isWord() && (current == null || endsBefore(current, token, isKey));
        note(token, begins);
        if (token.kind() == Token.Kind.COMMENT) {
            return;
        }
        if (token.is("}") && block.parent != null) {
            block.bodyEnd = token.start();
            block = block.parent;
            blockDepth--;
            endStatement();
        } else if (token.is("{") && current != null && blockDepth + 1 < DepthLimitedParser.MAX_DEPTH) {
            block = current;
            block.bodyStart = token.end();
            block.bodyEnd = token.place().source().text().length();
            endStatement();
            blockDepth++;
            open.push(token);
        } else {
            append(token, begins);
        }
    }

    private void append(Token token, boolean begins) {
        if (begins || current == null) {
            endStatement();
            current = new Statement(block);
            block.body.add(current);
        }
        current.head.add(token);
        if (token.opensBracket()) {
            open.push(token);
        } else if (token.closesBracket() && open.size() > blockDepth) {
            open.pop();
        }
    }

    private void endStatement() {
        current = null;
        while (open.size() > blockDepth) {
            open.pop();
        }
    }

    private void note(Token token, boolean begins) {
        String statement = begins
                ? token.text()
                : contexts.isEmpty() ? "" : contexts.get(contexts.size() - 1).statement();
        contexts.add(new TokenInContext(token, open.peek(), open.size(), blockKeyword(), statement, begins));
    }

    private String blockKeyword() {
        return block.head.isEmpty() ? StatementKeywords.TOP : block.first().text();
    }

    /** A key on a new line starts a setting even after a forgotten value or bracket. */
    private boolean endsBefore(Statement statement, Token word, boolean isKey) {
        Token last = statement.head.get(statement.head.size() - 1);
        boolean onNewLine = last.linesBefore(word.start()) > 0;
        if (isKey && onNewLine && !last.is(",") && !last.is("(")) {
            return true;
        }
        boolean startsPart = statement.first().is("at") && StatementKeywords.PARTS.contains(word.text());
        return open.size() == blockDepth
                && !Statement.mustGoOn(statement.head)
                && (onNewLine
                        || (!startsPart
                                && ((isKey && StatementKeywords.takesSettings(blockKeyword()))
                                        || StatementKeywords.isKeyword(word.text()))));
    }
}
