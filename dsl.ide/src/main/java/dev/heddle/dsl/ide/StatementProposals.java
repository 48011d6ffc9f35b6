package dev.heddle.dsl.ide;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.manual.CatalogIndex;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.StatementKeywords;
import dev.heddle.dsl.syntax.Token;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The keywords and properties that can begin a statement in a block. What may stand only once, and does, is left out. */
final class StatementProposals {
    private static final Set<String> WIRING = Set.of("switch", "host", "link", "for");

    private StatementProposals() {}

    static Stream<Proposal> at(CursorContext cursor) {
        Statement block = cursor.block();
        List<Parameter<?>> properties = cursor.edited().properties(block);
        String fabric = cursor.edited()
                .declarations("fabric")
                .flatMap(found -> found.name().stream())
                .map(Token::text)
                .findFirst()
                .orElse("Net");
        Stream<Proposal> keywords = StatementKeywords.in(block.keyword()).stream()
                .filter(word -> fits(word, block, properties))
                .map(word -> Keyword.of(word).orElseThrow())
                .map(keyword -> new Proposal(
                        keyword.toString(), TokenRole.KEYWORD, keyword.snippet(fabric), Explanations.of(keyword)));
        boolean isWired = WIRING.stream().flatMap(block::all).findAny().isPresent();
        return Stream.concat(
                properties.stream()
                        .filter(property -> !(property.type() instanceof Schema)
                                && block.setting(property.name()).isEmpty())
                        .filter(property -> !(isWired && property.equals(FabricSchema.TOPOLOGY)))
                        .map(StatementProposals::key),
                keywords);
    }

    static Proposal key(Parameter<?> parameter) {
        return new Proposal(parameter.name(), TokenRole.PROPERTY, parameter.name() + " = ", Explanations.of(parameter));
    }

    private static boolean fits(String keyword, Statement block, List<Parameter<?>> properties) {
        if (CatalogIndex.BLOCKS.stream().anyMatch(kind -> kind.path().equals(block.keyword() + " " + keyword))) {
            return properties.stream().anyMatch(property -> property.name().equals(keyword))
                    && block.all(keyword).findAny().isEmpty();
        }
        return !WIRING.contains(keyword)
                || block.setting(FabricSchema.TOPOLOGY.name()).isEmpty();
    }
}
