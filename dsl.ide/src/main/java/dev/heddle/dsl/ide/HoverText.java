package dev.heddle.dsl.ide;

import dev.heddle.catalog.Parameter;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.metric.Metric;
import dev.heddle.value.Unit;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the word at an offset means, in Markdown. */
public record HoverText(SourceLocation place, String text) {
    public static Optional<HoverText> at(EditedFile edited, int offset) {
        return edited.tokenAt(offset)
                .filter(Token::isWord)
                .flatMap(word -> explain(edited, word).map(text -> new HoverText(word.place(), text)));
    }

    /** A hover or another explanation without its Markdown. */
    public static String plain(String markdown) {
        return markdown.replaceAll("```\\w*\\n?|`", "")
                .replace("\\*", "*")
                .replaceAll("\\n{3,}", "\n\n")
                .strip();
    }

    private static Optional<String> explain(EditedFile edited, Token word) {
        CursorContext cursor = CursorContext.at(edited, word.start());
        return switch (SemanticHighlight.roles(edited).getOrDefault(word, TokenRole.COMMENT)) {
            case KEYWORD -> Keyword.of(word.text()).map(Explanations::of);
            case UNIT -> Unit.of(word.text()).map(Explanations::of);
            case PARAM, DECLARATION ->
                NameOccurrences.of(edited)
                        .at(word.start())
                        .map(found -> new DeclarationHover(edited).about(found.target()));
            case PROPERTY -> key(cursor, word).map(Explanations::of);
            case METRIC -> metric(cursor, word).map(Explanations::of);
            case ENTRY ->
                cursor.entries()
                        .filter(entry -> word.is(entry.name()))
                        .map(Explanations::of)
                        .reduce((one, other) -> one + "\n\n---\n\n" + other)
                        .or(() -> cursor.parameter().map(Explanations::of));
            case NUMBER, STRING, COMMENT -> Optional.empty();
        };
    }

    private static Optional<Parameter<?>> key(CursorContext cursor, Token word) {
        return cursor.frames()
                .element()
                .call
                .map(entry -> entry.arguments().parameters().stream()
                        .filter(argument -> word.is(argument.name()))
                        .findFirst())
                .orElseGet(() -> cursor.property(word.text()));
    }

    private static Optional<Metric> metric(CursorContext cursor, Token word) {
        SourceLocation line = word.place();
        int column = line.column() - 1;
        return Pattern.compile("[\\w.]+")
                .matcher(line.lineText())
                .results()
                .filter(name -> name.start() <= column && column < name.end())
                .findFirst()
                .map(name -> cursor.edited().metrics(cursor.block()).get(name.group()));
    }
}
