package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Variable;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.value.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The role of a stretch of text within one line. */
public record SemanticHighlight(SourceLocation place, TokenRole role) {
    private static final Pattern LINE = Pattern.compile("[^\\r\\n]+");

    /** In the order of the text. */
    public static List<SemanticHighlight> of(EditedFile edited) {
        Map<Token, TokenRole> words = roles(edited);
        List<SemanticHighlight> all = new ArrayList<>();
        for (Token token : edited.tokens) {
            TokenRole role = switch (token.kind()) {
                case COMMENT -> TokenRole.COMMENT;
                case STRING -> TokenRole.STRING;
                case NUMBER -> TokenRole.NUMBER;
                case WORD, SIGN -> words.get(token);
            };
            if (role != null) {
                LINE.matcher(token.text())
                        .results()
                        .forEach(line -> all.add(new SemanticHighlight(
                                edited.source()
                                        .place(
                                                token.start() + line.start(),
                                                line.group().length()),
                                role)));
            }
        }
        return all;
    }

    /** Of words, and of the signs that are units. */
    static Map<Token, TokenRole> roles(EditedFile edited) {
        NameOccurrences names = NameOccurrences.of(edited);
        Map<Token, TokenRole> roles = new HashMap<>();
        edited.root().descendants().forEach(statement -> {
            boolean inMetrics = statement.keyword().equals("expect");
            for (int i = 0; i < statement.head().size(); i++) {
                Token token = statement.head().get(i);
                inMetrics &= !CursorContext.RELATIONS.contains(token.text());
                if (i > 0
                        && statement.head().get(i - 1).kind() == Token.Kind.NUMBER
                        && Unit.of(token.text()).isPresent()) {
                    roles.put(token, TokenRole.UNIT);
                } else if (token.isWord()) {
                    TokenRole unnamed = inMetrics && i > 0 && !Statement.isWordOperator(statement.head(), i)
                            ? TokenRole.METRIC
                            : role(statement, i);
                    roles.put(
                            token,
                            names.at(token.start())
                                    .map(name -> name.target() instanceof Param || name.target() instanceof Variable
                                            ? TokenRole.PARAM
                                            : TokenRole.DECLARATION)
                                    .orElse(unnamed));
                }
            }
        });
        return roles;
    }

    private static TokenRole role(Statement statement, int index) {
        Token word = statement.head().get(index);
        if (index + 1 < statement.head().size()
                && statement.head().get(index + 1).is("=")) {
            return TokenRole.PROPERTY;
        }
        return Keyword.of(word.text()).isPresent()
                        && (!statement.isSetting()
                                || word.is("step")
                                || Statement.isWordOperator(statement.head(), index))
                ? TokenRole.KEYWORD
                : TokenRole.ENTRY;
    }
}
