package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Variable;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.value.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The role of a stretch of text within one line. */
public record Colouring(Place place, Role role) {
    private static final Pattern LINE = Pattern.compile("[^\\r\\n]+");

    /** In the order of the text. */
    public static List<Colouring> of(Draft draft) {
        Map<Token, Role> words = roles(draft);
        List<Colouring> all = new ArrayList<>();
        for (Token token : draft.tokens) {
            Role role = switch (token.kind()) {
                case COMMENT -> Role.COMMENT;
                case STRING -> Role.STRING;
                case NUMBER -> Role.NUMBER;
                case WORD, SIGN -> words.get(token);
            };
            if (role != null) {
                LINE.matcher(token.text())
                        .results()
                        .forEach(line -> all.add(new Colouring(
                                draft.source()
                                        .place(
                                                token.start() + line.start(),
                                                line.group().length()),
                                role)));
            }
        }
        return all;
    }

    /** Of words, and of the signs that are units. */
    static Map<Token, Role> roles(Draft draft) {
        Occurrences names = Occurrences.of(draft);
        Map<Token, Role> roles = new HashMap<>();
        draft.root().descendants().forEach(statement -> {
            boolean inMetrics = statement.keyword().equals("expect");
            for (int i = 0; i < statement.head.size(); i++) {
                Token token = statement.head.get(i);
                inMetrics &= !Spot.RELATIONS.contains(token.text());
                if (i > 0
                        && statement.head.get(i - 1).kind() == Token.Kind.NUMBER
                        && Unit.of(token.text()).isPresent()) {
                    roles.put(token, Role.UNIT);
                } else if (token.isWord()) {
                    Role unnamed = inMetrics && i > 0 ? Role.METRIC : role(statement, i);
                    roles.put(
                            token,
                            names.at(token.start())
                                    .map(name -> name.target() instanceof Param || name.target() instanceof Variable
                                            ? Role.PARAM
                                            : Role.DECLARATION)
                                    .orElse(unnamed));
                }
            }
        });
        return roles;
    }

    private static Role role(Statement statement, int index) {
        Token word = statement.head.get(index);
        if (index + 1 < statement.head.size() && statement.head.get(index + 1).is("=")) {
            return Role.PROPERTY;
        }
        return Keyword.of(word.text()).isPresent() && (!statement.isSetting() || word.is("step"))
                ? Role.KEYWORD
                : Role.ENTRY;
    }
}
