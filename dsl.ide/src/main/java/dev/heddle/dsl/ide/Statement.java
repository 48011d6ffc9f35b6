package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.Brackets;
import dev.heddle.dsl.syntax.DepthLimitedParser;
import dev.heddle.dsl.syntax.Keywords;
import dev.heddle.dsl.syntax.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement as brackets, keywords and line breaks show it. Unlike a parse, this survives unfinished text. The root is
 * the file, and has no head.
 */
public final class Statement {
    private static final int MAX_DEPTH = DepthLimitedParser.MAX_DEPTH;

    /** The tokens before its block, without comments. */
    final List<Token> head = new ArrayList<>();

    final List<Statement> body = new ArrayList<>();
    final @Nullable Statement parent;
    /** Just inside the braces, if it has a block. */
    int bodyStart = Integer.MAX_VALUE;

    int bodyEnd = Integer.MAX_VALUE;
    private int openBrackets;

    private Statement(@Nullable Statement parent) {
        this.parent = parent;
    }

    static Statement scan(List<Token> all, int length) {
        List<Token> tokens =
                all.stream().filter(token -> token.kind() != Token.Kind.COMMENT).toList();
        Deque<Statement> blocks = new ArrayDeque<>(List.of(new Statement(null)));
        Statement current = null;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("}") && blocks.size() > 1) {
                blocks.pop().bodyEnd = token.start();
                current = null;
            } else if (token.is("{") && current != null && blocks.size() < MAX_DEPTH) {
                current.bodyStart = token.end();
                current.bodyEnd = length;
                blocks.push(current);
                current = null;
            } else {
                if (current == null
                        || (token.isWord()
                                && current.endsBefore(
                                        token,
                                        i + 1 < tokens.size()
                                                && tokens.get(i + 1).is("=")))) {
                    current = new Statement(blocks.element());
                    blocks.element().body.add(current);
                }
                current.add(token);
            }
        }
        return blocks.getLast();
    }

    private void add(Token token) {
        head.add(token);
        openBrackets =
                Math.max(0, openBrackets + (Brackets.opens(token.text()) ? 1 : Brackets.closes(token.text()) ? -1 : 0));
    }

    /** A key on a new line starts a setting even after a forgotten value or bracket. */
    private boolean endsBefore(Token word, boolean isKey) {
        Token last = head.get(head.size() - 1);
        boolean onNewLine = last.linesBefore(word.start()) > 0;
        if (isKey && onNewLine && !last.is(",") && !last.is("(")) {
            return true;
        }
        boolean startsPart = first().is("at") && Keywords.PARTS.contains(word.text());
        return openBrackets == 0
                && !mustGoOn(head)
                && (onNewLine || (!startsPart && (isKey || Keywords.isKeyword(word.text()))));
    }

    static boolean mustGoOn(List<Token> head) {
        String last = head.get(head.size() - 1).text();
        return Keywords.CONTINUING.contains(last) || (head.size() == 1 && Keywords.isKeyword(last));
    }

    public Token first() {
        return head.get(0);
    }

    boolean isSetting() {
        return head.size() > 1 && head.get(1).is("=");
    }

    /** Empty for a setting and for the root. */
    public String keyword() {
        return head.isEmpty() || isSetting() ? Keywords.TOP : first().text();
    }

    /** The word after the first such token. */
    public Optional<Token> after(String token) {
        return IntStream.range(1, head.size())
                .filter(i -> head.get(i - 1).is(token))
                .mapToObj(head::get)
                .findFirst()
                .filter(Token::isWord);
    }

    public Optional<Token> name() {
        return after(keyword());
    }

    public List<Statement> body() {
        return Collections.unmodifiableList(body);
    }

    Stream<Statement> all(String keyword) {
        return body.stream().filter(statement -> statement.keyword().equals(keyword));
    }

    List<String> names(String keyword) {
        return all(keyword)
                .flatMap(statement -> statement.name().stream())
                .map(Token::text)
                .toList();
    }

    Optional<Statement> setting(String key) {
        return body.stream()
                .filter(statement -> statement.isSetting() && statement.first().is(key))
                .findFirst();
    }

    /** Those within it, at any depth, in the order written. */
    public Stream<Statement> descendants() {
        return body.stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }

    /** The statement of the file that holds it, or is it. */
    Statement declaration() {
        return parent == null || parent.parent == null ? this : parent.declaration();
    }

    /** The innermost block around an offset. */
    Statement blockAt(int offset) {
        return body.stream()
                .filter(child -> child.bodyStart <= offset && offset <= child.bodyEnd)
                .findFirst()
                .map(child -> child.blockAt(offset))
                .orElse(this);
    }

    boolean hasBlock() {
        return bodyStart != Integer.MAX_VALUE;
    }

    public Place place() {
        SourceText source = first().place().source();
        int end = hasBlock()
                ? Math.min(bodyEnd + 1, source.text().length())
                : head.get(head.size() - 1).end();
        return source.place(first().start(), end - first().start());
    }
}
