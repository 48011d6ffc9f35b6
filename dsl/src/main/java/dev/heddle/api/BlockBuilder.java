package dev.heddle.api;

import dev.heddle.catalog.Parameter;
import dev.heddle.configuration.StudySchema;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fields of a block of a configuration, as a builder collects them. */
final class BlockBuilder {
    private final Map<String, Value> fields = new LinkedHashMap<>();
    private final Map<String, List<Value>> lists = new LinkedHashMap<>();
    private final Map<String, Value> settings = new LinkedHashMap<>();

    static BlockBuilder named(String name) {
        return new BlockBuilder().with(StudySchema.NAME, name);
    }

    BlockBuilder with(Parameter<?> field, Object value) {
        fields.put(field.name(), Values.of(value));
        return this;
    }

    /** A node, and its port if one is pinned. */
    BlockBuilder withEnd(Parameter<?> node, Parameter<?> port, Object end) {
        return end instanceof Value.Pair pinned ? with(node, pinned.key()).with(port, pinned.value()) : with(node, end);
    }

    BlockBuilder set(Map<String, ?> properties) {
        properties.forEach((key, value) -> settings.put(key, Values.of(value)));
        return this;
    }

    void add(Parameter<?> list, BlockBuilder element) {
        lists.computeIfAbsent(list.name(), first -> new ArrayList<>()).add(element.build());
    }

    Value.Block build() {
        Map<String, Object> all = new LinkedHashMap<>(fields);
        all.putAll(lists);
        if (!settings.isEmpty()) {
            all.put(StudySchema.SETTINGS.name(), settings);
        }
        return (Value.Block) Values.of(all);
    }
}
