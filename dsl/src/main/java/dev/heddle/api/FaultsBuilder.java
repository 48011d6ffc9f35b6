package dev.heddle.api;

import dev.heddle.fault.FaultSchema;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Value;
import java.util.Map;

/** A schedule of {@code faults}. A kind is {@code link}, {@code switch}, {@code host} or {@code rack}; an action is {@code fail} or {@code repair}. */
public final class FaultsBuilder {
    private final String name;
    private final BlockBuilder parts;

    public FaultsBuilder(String name) {
        this.name = name;
        parts = BlockBuilder.named(name);
    }

    public FaultsBuilder set(String property, Object value) {
        parts.set(Map.of(property, value));
        return this;
    }

    public FaultsBuilder at(Object time, String action, String kind, Object nodes) {
        return add(event(time, action, kind).with(FaultSchema.NODES, nodes));
    }

    public FaultsBuilder linkAt(Object time, String action, Object left, Object right) {
        return add(link(time, action, left, right));
    }

    public FaultsBuilder degradeAt(Object time, Object left, Object right, Object rate) {
        return add(link(time, "degrade", left, right).with(FaultSchema.TO, rate));
    }

    public FaultsBuilder random(String kind, Map<String, ?> properties) {
        parts.add(
                FaultSchema.RANDOM,
                new BlockBuilder().with(FaultSchema.KIND, kind).set(properties));
        return this;
    }

    private FaultsBuilder add(BlockBuilder event) {
        parts.add(FaultSchema.EVENTS, event);
        return this;
    }

    private static BlockBuilder event(Object time, String action, String kind) {
        return new BlockBuilder()
                .with(FaultSchema.TIME, time)
                .with(FaultSchema.ACTION, action)
                .with(FaultSchema.KIND, kind);
    }

    private static BlockBuilder link(Object time, String action, Object left, Object right) {
        return event(time, action, "link")
                .withEnd(FaultSchema.LEFT, WiredTopology.LEFT_PORT, left)
                .withEnd(FaultSchema.RIGHT, WiredTopology.RIGHT_PORT, right);
    }

    String name() {
        return name;
    }

    Value build() {
        return parts.build();
    }
}
