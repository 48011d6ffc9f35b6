package dev.heddle.dsl.manual;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.metric.Metric;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a word means, in Markdown that also reads well as plain text. */
public final class Explanations {
    private Explanations() {}

    /** Every meaning of every word. */
    public static Map<String, List<String>> all() {
        Map<String, List<String>> all = new LinkedHashMap<>();
        BiConsumer<Object, String> add = (name, text) ->
                all.computeIfAbsent(name.toString(), first -> new ArrayList<>()).add(text);
        Stream.of(Keyword.values()).forEach(keyword -> add.accept(keyword, of(keyword)));
        CatalogIndex.entries().forEach(entry -> add.accept(entry.name(), of(entry)));
        CatalogIndex.entries()
                .forEach(entry -> entry.arguments()
                        .parameters()
                        .forEach(
                                argument -> add.accept(argument.name(), "Of `" + entry.name() + "`: " + of(argument))));
        for (CatalogIndex.Block block : CatalogIndex.BLOCKS) {
            List<Parameter<?>> onFlits = block.onFlits().parameters();
            List<Parameter<?>> onInfiniBand = block.onInfiniBand().parameters();
            onFlits.forEach(property -> add.accept(property.name(), "In " + block.title() + ": " + of(property)));
            onInfiniBand.stream()
                    .filter(property ->
                            onFlits.stream().noneMatch(other -> of(other).equals(of(property))))
                    .forEach(property ->
                            add.accept(property.name(), "In " + block.title() + ", with InfiniBand: " + of(property)));
        }
        CatalogIndex.METRICS.forEach(group -> group.metrics()
                .forEach(metric -> add.accept(metric.name(), "Of " + group.owner() + ": " + of(metric))));
        Stream.of(Rule.values())
                .forEach(rule -> add.accept(
                        rule,
                        "`%s`, %s\n\n%s"
                                .formatted(
                                        rule,
                                        rule.severity() == Severity.ERROR ? "an error" : "a warning",
                                        rule.summary())));
        Stream.of(Unit.values()).filter(unit -> unit != Unit.NONE).forEach(unit -> add.accept(unit.symbol(), of(unit)));
        return all;
    }

    public static String of(Keyword keyword) {
        return "`" + keyword.form() + "`\n\n" + keyword.summary();
    }

    public static String of(Parameter<?> parameter) {
        return "`" + parameter.name() + "`\n\n" + parameter.summary() + "\n\n" + terms(parameter);
    }

    public static String of(CatalogEntry<?> entry) {
        String family = CatalogIndex.FAMILIES.stream()
                .filter(one -> one.entries().contains(entry))
                .map(one -> ", " + one.describe())
                .collect(Collectors.joining());
        return "`" + entry.example() + "`" + family + "\n\n" + entry.summary().replace("*", "\\*")
                + (entry.arguments().parameters().isEmpty() ? "" : "\n")
                + entry.arguments().parameters().stream()
                        .map(argument -> "\n- `" + argument.name() + "`: " + argument.summary() + " " + terms(argument))
                        .collect(Collectors.joining());
    }

    public static String of(Metric metric) {
        return "`" + metric.name() + "`\n\n" + metric.summary();
    }

    public static String of(Unit unit) {
        return "`%s`, for %s\n\nUnits of that kind: %s."
                .formatted(
                        unit.symbol(),
                        unit.dimension().noun(),
                        unit.dimension().units().stream()
                                .map(Unit::symbol)
                                .filter(symbol -> !symbol.isEmpty())
                                .collect(Collectors.joining(", ")));
    }

    /** The type with its bounds, and the default. */
    private static String terms(Parameter<?> parameter) {
        String fallback = fallback(parameter);
        return "Takes " + parameter.type().describe() + "."
                + (fallback.isEmpty() ? "" : parameter.required() ? " Required." : " Default: " + fallback + ".");
    }

    /** Empty if it may be left unset. */
    public static String fallback(Parameter<?> parameter) {
        return parameter
                .fallback()
                .filter(value -> !(value instanceof Value.Block))
                .map(value -> "`" + value + "`")
                .orElse(parameter.required() ? "required" : "");
    }
}
