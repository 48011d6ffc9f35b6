package dev.heddle.dsl.syntax;

import static java.util.Objects.requireNonNull;

import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.jspecify.annotations.Nullable;

/**
 * A token with its surroundings, as far as brackets and line breaks tell them without a parse.
 *
 * @param opener the innermost bracket that is open before it
 * @param statement the first word of the statement that it is probably part of
 * @param begins whether it is probably that first word
 */
record Lexeme(Place place, String text, @Nullable Lexeme opener, String statement, boolean begins, int depth) {
    private static final Pattern HIDDEN = Pattern.compile("(?s)[\\s\\u00A0\\uFEFF]*|//.*|/\\*.*\\*/");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");

    /** The visible tokens, and an empty one for the end of the text. */
    static List<Lexeme> scan(ICompositeNode root, SourceText source) {
        List<Lexeme> lexemes = new ArrayList<>();
        Lexeme last = new Lexeme(source.place(0, 0), "", null, "", false, 0);
        for (ILeafNode leaf : root.getLeafNodes()) {
            String text = leaf.getText();
            if (!HIDDEN.matcher(text).matches()) {
                last = last.followedBy(source.place(leaf.getOffset(), leaf.getLength()), text);
                lexemes.add(last);
            }
        }
        lexemes.add(last.followedBy(last.place.end(), ""));
        return lexemes;
    }

    private Lexeme followedBy(Place nextPlace, String nextText) {
        boolean closed = opener != null && Brackets.closerOf(opener.text).equals(text);
        Lexeme nextOpener = Brackets.opens(text) ? this : closed ? requireNonNull(opener).opener : opener;
        boolean inBlock = nextOpener == null || nextOpener.text.equals("{");
        boolean nextBegins = inBlock && WORD.matcher(nextText).matches() && endsStatement(nextPlace, nextText);
        return new Lexeme(
                nextPlace,
                nextText,
                nextOpener,
                nextBegins ? nextText : statement,
                nextBegins,
                nextOpener == null ? 0 : nextOpener.depth + 1);
    }

    private boolean endsStatement(Place nextPlace, String nextText) {
        if (text.isEmpty() || text.equals("{") || text.equals("}")) {
            return true;
        }
        boolean unfinished = Keywords.CONTINUING.contains(text)
                || (begins && Keywords.isKeyword(text))
                || (statement.equals("at") && Keywords.PARTS.contains(nextText));
        return !unfinished && (nextPlace.line() > place.line() || Keywords.isKeyword(nextText));
    }

    /** The keyword of the innermost block. */
    String block() {
        return opener == null ? Keywords.TOP : opener.statement;
    }

    boolean is(String other) {
        return text.equals(other);
    }

    boolean isWord() {
        return WORD.matcher(text).matches();
    }

    boolean isNumber() {
        return text.matches("\\d.*");
    }

    boolean isEnd() {
        return text.isEmpty();
    }

    boolean isInBlock() {
        return opener == null || opener.is("{");
    }
}
