package dev.heddle.catalog;

import dev.heddle.rule.Rule;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One word of the catalog, such as a topology or a pattern: its description, and how to make its implementation.
 *
 * @param example a call as a model would write it, which starts with the entry's name
 * @param variadic whether all positional arguments together make the first parameter, as in {@code torus(4, 4, 8)}
 */
public record CatalogEntry<T>(
        String name,
        String example,
        String summary,
        Schema arguments,
        boolean variadic,
        Function<Settings, T> factory) {
    public static <T> CatalogEntry<T> of(
            String example, String summary, Function<Settings, T> factory, Parameter<?>... parameters) {
        String name = example.split("\\(", 2)[0];
        return new CatalogEntry<>(name, example, summary, Schema.of("`" + name + "`", parameters), false, factory);
    }

    public CatalogEntry<T> withVariadicFirst() {
        return new CatalogEntry<>(name, example, summary, arguments, true, factory);
    }

    Term conform(Term call, TypeCheckContext reading) {
        List<String> names = arguments.names();
        List<Value> positional = call.positional();
        List<Field> fields = new ArrayList<>();
        Map<String, TypeCheckContext> places = new HashMap<>();
        if (variadic && positional.size() > 1) {
            fields.add(new Field(names.get(0), new Sequence(positional)));
            places.put(names.get(0), reading.about(names.get(0)));
        } else {
            for (int i = 0; i < positional.size(); i++) {
                if (i == names.size()) {
                    throw reading.site()
                            .at(i)
                            .reject(
                                    Rule.WRONG_TYPE,
                                    "too many arguments for `" + name + "`",
                                    "for example `" + example + "`");
                }
                fields.add(new Field(names.get(i), positional.get(i)));
                places.put(names.get(i), reading.at(i).about(names.get(i)));
            }
        }
        fields.addAll(call.named());
        return new Term(
                name, List.of(), arguments.conform(fields, reading, key -> places.getOrDefault(key, reading.at(key))));
    }
}
