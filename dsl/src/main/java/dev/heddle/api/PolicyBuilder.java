package dev.heddle.api;

import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.value.Value;
import java.util.Map;

/** A {@code policy}, with the names that the language has. See {@link Values} for what a value may be. */
public final class PolicyBuilder {
    private final String name;
    private final BlockBuilder parts;

    public PolicyBuilder(String name) {
        this.name = name;
        parts = BlockBuilder.named(name);
    }

    public PolicyBuilder set(String property, Object value) {
        parts.set(Map.of(property, value));
        return this;
    }

    public PolicyBuilder partition(String partition, Map<String, ?> properties) {
        parts.add(PolicySchema.PARTITIONS, BlockBuilder.named(partition).set(properties));
        return this;
    }

    /** The first that matches counts. */
    public PolicyBuilder application(String application, Map<String, ?> properties) {
        parts.add(PolicySchema.APPLICATIONS, BlockBuilder.named(application).set(properties));
        return this;
    }

    String name() {
        return name;
    }

    Value build() {
        return parts.build();
    }
}
