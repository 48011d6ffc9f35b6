package dev.heddle.interop.opensm.policy;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Dimension;
import dev.heddle.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The {@code policy} that OpenSM's files amount to, with the place in them that each part comes from. */
final class PolicyDraft {
    static final String NAME = "OpenSm";

    private static final Set<String> TAKEN = Set.of("true", "false", "hosts");

    final List<Block> partitions = new ArrayList<>();
    final List<Block> applications = new ArrayList<>();
    final Block properties;

    private final Set<String> partitionNames = new HashSet<>(TAKEN);
    private final Set<String> applicationNames = new HashSet<>(TAKEN);

    /** A partition, an application, or the policy itself. */
    static final class Block {
        final String name;
        private final SourceLocation place;
        private final Map<String, Value> values = new LinkedHashMap<>();
        private final Map<String, SourceLocation> places = new HashMap<>();

        private Block(String name, SourceLocation place) {
            this.name = name;
            this.place = place;
        }

        void set(Parameter<?> property, Value value, SourceLocation where) {
            values.put(property.name(), value);
            places.put(property.name(), where);
        }

        void unset(Parameter<?> property) {
            values.remove(property.name());
        }

        /** One value stands alone, and several in a list. */
        void setAll(Parameter<?> property, List<? extends Value> all, SourceLocation where) {
            set(property, all.size() == 1 ? all.get(0) : new Value.Sequence(List.copyOf(all)), where);
        }

        List<Value.Field> fields() {
            return values.entrySet().stream()
                    .map(entry -> new Value.Field(entry.getKey(), entry.getValue()))
                    .toList();
        }

        private Value value() {
            return Value.Block.of(
                    PolicySchema.NAME.is(Value.Term.of(name)), PolicySchema.SETTINGS.is(new Value.Block(fields())));
        }

        private SourceLocation locate(List<String> path) {
            return path.stream()
                    .filter(places::containsKey)
                    .map(places::get)
                    .findFirst()
                    .orElse(place);
        }
    }

    PolicyDraft(SourceLocation start) {
        properties = new Block(NAME, start);
    }

    Block addPartition(String name, SourceLocation place) {
        return add(partitions, distinct(name, "partition", partitionNames), place);
    }

    Block addApplication(String name, SourceLocation place) {
        return add(applications, distinct(name, "rule", applicationNames), place);
    }

    private static Block add(List<Block> list, String name, SourceLocation place) {
        list.add(new Block(name, place));
        return list.get(list.size() - 1);
    }

    private static String distinct(String text, String kind, Set<String> used) {
        String plain = text.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^_|_$", "");
        String stem = plain.matches(ValueTypes.IDENTIFIER) ? plain : kind + (plain.isEmpty() ? "" : "_" + plain);
        String name = stem;
        for (int suffix = 2; !used.add(name); suffix++) {
            name = stem + "_" + suffix;
        }
        return name;
    }

    /** Applies a model's rules, and reports what they find at the lines of the files. */
    void check(BiConsumer<Settings, ProblemSite> rules, Consumer<Diagnostic> findings) {
        Value whole = Value.Block.of(
                PolicySchema.NAME.is(Value.Term.of(NAME)),
                PolicySchema.SETTINGS.is(new Value.Block(properties.fields())),
                PolicySchema.PARTITIONS.is(
                        new Value.Sequence(partitions.stream().map(Block::value).toList())),
                PolicySchema.APPLICATIONS.is(new Value.Sequence(
                        applications.stream().map(Block::value).toList())));
        ProblemSite site = ProblemSite.root();
        ProblemSite.attempt(() -> {
            TypeCheckContext reading =
                    new TypeCheckContext(site, "policy", Dimension.TIME, path -> Path.of(path.text()));
            rules.accept(PolicySchema.SCHEMA.decode(reading.conform(PolicySchema.SCHEMA, whole)), site);
            return site;
        });
        site.problems().forEach(problem -> findings.accept(Diagnostic.of(problem, locate(problem.path()))));
    }

    private SourceLocation locate(List<String> path) {
        List<Block> list = path.contains(PolicySchema.PARTITIONS.name()) ? partitions : applications;
        return (path.size() > 1 && path.get(1).matches("\\d+") ? list.get(Integer.parseInt(path.get(1))) : properties)
                .locate(path);
    }
}
