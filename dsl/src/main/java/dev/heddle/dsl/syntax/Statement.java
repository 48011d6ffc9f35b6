package dev.heddle.dsl.syntax;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.value.Quantity;
import java.util.ArrayList;
import java.util.Collections;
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

    /** The tokens before its block, without comments. */
    final List<Token> head = new ArrayList<>();

    final List<Statement> body = new ArrayList<>();
    final @Nullable Statement parent;
    /** Just inside the braces, if it has a block. */
    int bodyStart = Integer.MAX_VALUE;

    int bodyEnd = Integer.MAX_VALUE;

    Statement(@Nullable Statement parent) {
        this.parent = parent;
    }

    public static boolean mustGoOn(List<Token> head) {
        String last = head.get(head.size() - 1).text();
        return StatementKeywords.CONTINUING.contains(last)
                || isWordOperator(head, head.size() - 1)
                || (head.size() == 1 && StatementKeywords.isKeyword(last));
    }

    /** Whether a token is {@code div} or {@code mod} after an operand. Anywhere else, these words are names. */
    public static boolean isWordOperator(List<Token> head, int index) {
        int before = index;
        while (before > 0 && Quantity.WHOLE_OPERATORS.contains(head.get(before).text())) {
            before--;
        }
        Token other = head.get(before);
        boolean isOperand = before > 0
                && (other.isNumber()
                        || other.closesBracket()
                        || (other.isWord()
                                && !StatementKeywords.CONTINUING.contains(other.text())
                                && !StatementKeywords.PARTS.contains(other.text())));
        // In a run of these words, operators and operands alternate.
        return index > before && isOperand == ((index - before) % 2 == 1);
    }

    public Token first() {
        return head.get(0);
    }

    public boolean isSetting() {
        return head.size() > 1 && head.get(1).is("=");
    }

    /** Empty for a setting and for the root. */
    public String keyword() {
        return head.isEmpty() || isSetting() ? StatementKeywords.TOP : first().text();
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

    public List<Token> head() {
        return Collections.unmodifiableList(head);
    }

    public Optional<Statement> parent() {
        return Optional.ofNullable(parent);
    }

    public int bodyStart() {
        return bodyStart;
    }

    public int bodyEnd() {
        return bodyEnd;
    }

    public List<Statement> body() {
        return Collections.unmodifiableList(body);
    }

    public Stream<Statement> all(String keyword) {
        return body.stream().filter(statement -> statement.keyword().equals(keyword));
    }

    public List<String> names(String keyword) {
        return all(keyword)
                .flatMap(statement -> statement.name().stream())
                .map(Token::text)
                .toList();
    }

    public Optional<Statement> setting(String key) {
        return body.stream()
                .filter(statement -> statement.isSetting() && statement.first().is(key))
                .findFirst();
    }

    /** Those within it, at any depth, in the order written. */
    public Stream<Statement> descendants() {
        return body.stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }

    /** The statement of the file that holds it, or is it. */
    public Statement declaration() {
        return parent == null || parent.parent == null ? this : parent.declaration();
    }

    /** The innermost block around an offset. */
    public Statement blockAt(int offset) {
        return body.stream()
                .filter(child -> child.bodyStart <= offset && offset <= child.bodyEnd)
                .findFirst()
                .map(child -> child.blockAt(offset))
                .orElse(this);
    }

    public boolean hasBlock() {
        return bodyStart != Integer.MAX_VALUE;
    }

    public SourceLocation place() {
        SourceText source = first().place().source();
        int end = hasBlock()
                ? Math.min(bodyEnd + 1, source.text().length())
                : head.get(head.size() - 1).end();
        return source.place(first().start(), end - first().start());
    }
}
