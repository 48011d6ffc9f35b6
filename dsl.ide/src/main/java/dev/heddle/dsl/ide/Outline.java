package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.StatementKeywords;
import dev.heddle.dsl.syntax.Token;
import java.util.List;
import java.util.Set;

/** A named statement, as an editor's outline lists it. It also works on text with syntax errors. */
public record Outline(String keyword, Token name, SourceLocation place, List<Outline> parts) {
    private static final Set<String> UNNAMED = Set.of(
            StatementKeywords.TOP,
            "link",
            "for",
            "sweep",
            "expect",
            "at",
            "random",
            "threshold",
            "arbitration",
            "hosts",
            "suppress",
            "import");

    public static List<Outline> of(Statement block) {
        return block.body().stream()
                .filter(statement ->
                        StatementKeywords.isKeyword(statement.keyword()) && !UNNAMED.contains(statement.keyword()))
                .flatMap(statement -> statement.name().stream()
                        .map(name -> new Outline(statement.keyword(), name, statement.place(), of(statement))))
                .toList();
    }
}
