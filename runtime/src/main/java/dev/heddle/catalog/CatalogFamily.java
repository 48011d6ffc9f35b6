package dev.heddle.catalog;

import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Term;
import java.util.List;
import java.util.Optional;

/** The entries that can stand in one place, such as all topologies. */
public record CatalogFamily<T>(String noun, List<CatalogEntry<T>> entries) implements ValueType<T> {
    @Override
    public List<CatalogEntry<T>> entries() {
        return entries;
    }

    public List<String> names() {
        return entries.stream().map(CatalogEntry::name).toList();
    }

    private Optional<CatalogEntry<T>> find(String name) {
        return entries.stream().filter(entry -> entry.name().equals(name)).findFirst();
    }

    @Override
    public String describe() {
        return ("aeiou".indexOf(noun.charAt(0)) < 0 ? "a " : "an ") + noun;
    }

    @Override
    public Value conform(Value value, TypeCheckContext reading) {
        if (!(value instanceof Term call)) {
            throw reading.mismatch(
                    Rule.WRONG_TYPE,
                    describe(),
                    value,
                    Spelling.hint(value.toString().replace("\"", ""), names()));
        }
        return find(call.name())
                .orElseThrow(() -> reading.site()
                        .reject(
                                Rule.UNKNOWN_NAME,
                                "there is no %s `%s`".formatted(noun, call.name()),
                                Spelling.hint(call.name(), names())))
                .conform(call, reading);
    }

    @Override
    public T decode(Value canonical) {
        Term call = (Term) canonical;
        return find(call.name()).orElseThrow().factory().apply(new Settings(new Value.Block(call.named())));
    }
}
