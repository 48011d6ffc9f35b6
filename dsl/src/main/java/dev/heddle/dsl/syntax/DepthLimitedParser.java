package dev.heddle.dsl.syntax;

import static dev.heddle.dsl.syntax.Token.CLOSING_BRACKETS;
import static dev.heddle.dsl.syntax.Token.OPENING_BRACKETS;
import static dev.heddle.dsl.syntax.Token.bracket;

import dev.heddle.dsl.parser.antlr.HeddleParser;
import dev.heddle.dsl.parser.antlr.internal.InternalHeddleLexer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.antlr.runtime.CharStream;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenSource;

/** Keeps the recursive parser off the end of its stack: a bracket nested too deeply reaches it as a stray character. */
public class DepthLimitedParser extends HeddleParser {
    public static final int MAX_DEPTH = 64;

    @Override
    protected TokenSource createLexer(CharStream stream) {
        TokenSource lexer = super.createLexer(stream);
        Deque<Integer> open = new ArrayDeque<>();
        return new TokenSource() {
            @Override
            public Token nextToken() {
                Token token = lexer.nextToken();
                String text = String.valueOf(token.getText());
                int opened = bracket(text, OPENING_BRACKETS);
                if (opened >= 0) {
                    open.push(opened);
                    if (open.size() > MAX_DEPTH) {
                        token.setType(InternalHeddleLexer.RULE_ANY_OTHER);
                    }
                } else if (!open.isEmpty() && open.element() == bracket(text, CLOSING_BRACKETS)) {
                    open.pop();
                }
                return token;
            }

            @Override
            public String getSourceName() {
                return lexer.getSourceName();
            }
        };
    }
}
