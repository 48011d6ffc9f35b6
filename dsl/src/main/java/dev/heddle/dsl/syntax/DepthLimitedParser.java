package dev.heddle.dsl.syntax;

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
        Deque<String> open = new ArrayDeque<>();
        return new TokenSource() {
            @Override
            public Token nextToken() {
                Token token = lexer.nextToken();
                String text = String.valueOf(token.getText());
                if (Brackets.opens(text)) {
                    open.push(text);
                    if (open.size() > MAX_DEPTH) {
                        token.setType(InternalHeddleLexer.RULE_ANY_OTHER);
                    }
                } else if (!open.isEmpty() && Brackets.closerOf(open.element()).equals(text)) {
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
