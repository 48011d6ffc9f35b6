package dev.heddle.dsl.syntax;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.parser.antlr.internal.InternalHeddleLexer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.ANTLRStringStream;

/** A visible token or a comment of a text, which need not parse. */
public record Token(Kind kind, String text, SourceLocation place) {
    static final String OPENING_BRACKETS = "([{";
    static final String CLOSING_BRACKETS = ")]}";

    public enum Kind {
        WORD,
        NUMBER,
        STRING,
        COMMENT,
        SIGN
    }

    /** A number with a decimal point is one token. */
    public static List<Token> scan(SourceText source) {
        List<Token> tokens = new ArrayList<>();
        InternalHeddleLexer lexer = new InternalHeddleLexer(new ANTLRStringStream(source.text()));
        for (int offset = 0; offset < source.text().length(); offset = lexer.getCharIndex()) {
            lexer.nextToken();
            String text = source.text().substring(offset, lexer.getCharIndex());
            if (text.isEmpty() || " \t\r\n\u00A0\uFEFF".indexOf(text.charAt(0)) >= 0) {
                continue;
            }
            Token token = new Token(kindOf(text), text, source.place(offset, text.length()));
            int size = tokens.size();
            if (token.kind == Kind.NUMBER
                    && size > 1
                    && tokens.get(size - 1).is(".")
                    && tokens.get(size - 2).kind == Kind.NUMBER
                    && tokens.get(size - 2).end() + 1 == token.start()) {
                SourceLocation whole = source.place(
                        tokens.get(size - 2).start(),
                        token.end() - tokens.get(size - 2).start());
                tokens.subList(size - 2, size).clear();
                token = new Token(Kind.NUMBER, whole.text(), whole);
            }
            tokens.add(token);
        }
        return tokens;
    }

    /** About as many as {@link #scan} finds, without making them. */
    static long count(String text) {
        long count = 0;
        InternalHeddleLexer lexer = new InternalHeddleLexer(new ANTLRStringStream(text));
        while (lexer.getCharIndex() < text.length()) {
            count += lexer.nextToken().getType() == InternalHeddleLexer.RULE_WS ? 0 : 1;
        }
        return count;
    }

    private static Kind kindOf(String text) {
        char first = text.charAt(0);
        if (text.startsWith("//") || text.startsWith("/*")) {
            return Kind.COMMENT;
        }
        if (first > 'z') {
            return Kind.SIGN;
        }
        return first == '"'
                ? Kind.STRING
                : Character.isDigit(first)
                        ? Kind.NUMBER
                        : Character.isLetter(first) || first == '_' ? Kind.WORD : Kind.SIGN;
    }

    public boolean is(String other) {
        return text.equals(other);
    }

    public boolean isWord() {
        return kind == Kind.WORD;
    }

    public boolean isNumber() {
        return kind == Kind.NUMBER;
    }

    public boolean opensBracket() {
        return bracket(text, OPENING_BRACKETS) >= 0;
    }

    public boolean closesBracket() {
        return bracket(text, CLOSING_BRACKETS) >= 0;
    }

    /** Only of an opening bracket. */
    String closingBracket() {
        return String.valueOf(CLOSING_BRACKETS.charAt(bracket(text, OPENING_BRACKETS)));
    }

    /** Which of the brackets a text is, or -1. */
    static int bracket(String text, String brackets) {
        return text.length() == 1 ? brackets.indexOf(text) : -1;
    }

    public int start() {
        return place.offset();
    }

    public int end() {
        return place.offset() + place.length();
    }

    /** How many line breaks lie between this token and a later offset. */
    public int linesBefore(int offset) {
        return place.source().place(offset, 0).line() - place.end().line();
    }
}
