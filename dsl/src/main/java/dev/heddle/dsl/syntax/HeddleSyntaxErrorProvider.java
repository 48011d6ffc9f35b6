package dev.heddle.dsl.syntax;

import dev.heddle.rule.Rule;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.MismatchedTokenException;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.SyntaxErrorMessage;
import org.eclipse.xtext.parser.antlr.ISyntaxErrorMessageProvider;

/** Keeps the parser's own wording from users. It records only the facts, from which {@link SyntaxErrors} explains. */
public class HeddleSyntaxErrorProvider implements ISyntaxErrorMessageProvider {
    private static final String BAD_ESCAPE = "bad-escape";

    /**
     * Where the parser first stopped.
     *
     * @param expected the one keyword or sign that could have come there; may be empty
     */
    record ParserStop(int offset, String expected, boolean badEscape) {
        static ParserStop of(INode node) {
            String[] facts = node.getSyntaxErrorMessage().getIssueData();
            if (facts == null || facts.length < 2) {
                return new ParserStop(
                        node.getOffset(),
                        "",
                        BAD_ESCAPE.equals(node.getSyntaxErrorMessage().getIssueCode()));
            }
            return new ParserStop(Integer.parseInt(facts[0]), facts[1], false);
        }
    }

    @Override
    public SyntaxErrorMessage getSyntaxErrorMessage(IParserErrorContext context) {
        RecognitionException failure = context.getRecognitionException();
        if (failure == null) {
            return new SyntaxErrorMessage("syntax error", Rule.SYNTAX.toString());
        }
        int offset = failure.token instanceof CommonToken token && token.getType() != Token.EOF
                ? token.getStartIndex()
                : Integer.MAX_VALUE;
        String expected = failure instanceof MismatchedTokenException mismatch && mismatch.expecting > 0
                ? context.getTokenNames()[mismatch.expecting]
                : "";
        String keyword = expected.startsWith("'") ? expected.substring(1, expected.length() - 1) : "";
        return new SyntaxErrorMessage(
                "syntax error", Rule.SYNTAX.toString(), new String[] {Integer.toString(offset), keyword});
    }

    @Override
    public SyntaxErrorMessage getSyntaxErrorMessage(IValueConverterErrorContext context) {
        return new SyntaxErrorMessage("syntax error", BAD_ESCAPE);
    }
}
