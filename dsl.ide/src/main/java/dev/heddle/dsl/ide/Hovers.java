package dev.heddle.dsl.ide;

import dev.heddle.catalog.Parameter;
import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.metric.Metric;
import dev.heddle.value.Unit;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the word at an offset means, in Markdown. */
public record Hovers(Place place, String text) {
    public static Optional<Hovers> at(Draft draft, int offset) {
        return draft.tokenAt(offset)
                .filter(Token::isWord)
                .flatMap(word -> explain(draft, word).map(text -> new Hovers(word.place(), text)));
    }

    private static Optional<String> explain(Draft draft, Token word) {
        Spot spot = Spot.at(draft, word.start());
        return switch (Colouring.roles(draft).getOrDefault(word, Role.COMMENT)) {
            case KEYWORD -> Keyword.of(word.text()).map(Explanations::of);
            case UNIT -> Unit.of(word.text()).map(Explanations::of);
            case PARAM, DECLARATION ->
                Occurrences.of(draft).at(word.start()).map(found -> new Facts(draft).about(found.target()));
            case PROPERTY -> key(spot, word).map(Explanations::of);
            case METRIC -> metric(spot, word).map(Explanations::of);
            case ENTRY ->
                spot.entries()
                        .filter(entry -> word.is(entry.name()))
                        .map(Explanations::of)
                        .reduce((one, other) -> one + "\n\n---\n\n" + other)
                        .or(() -> spot.parameter().map(Explanations::of));
            case NUMBER, STRING, COMMENT -> Optional.empty();
        };
    }

    private static Optional<Parameter<?>> key(Spot spot, Token word) {
        return spot.frames()
                .element()
                .call
                .map(entry -> entry.arguments().parameters().stream()
                        .filter(argument -> word.is(argument.name()))
                        .findFirst())
                .orElseGet(() -> spot.property(word.text()));
    }

    private static Optional<Metric> metric(Spot spot, Token word) {
        Place line = word.place();
        int column = line.column() - 1;
        return Pattern.compile("[\\w.]+")
                .matcher(line.lineText())
                .results()
                .filter(name -> name.start() <= column && column < name.end())
                .findFirst()
                .map(name -> spot.draft().metrics(spot.block()).get(name.group()));
    }
}
