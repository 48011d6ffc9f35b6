package dev.heddle.api;

import dev.heddle.configuration.FabricSchema;
import dev.heddle.topology.Wiring;
import dev.heddle.value.Value;
import java.util.Map;

/** A {@code fabric}, with the names that the language has. See {@link Values} for what a value may be. */
public final class FabricBuilder {
    private final Parts parts;

    public FabricBuilder(String name) {
        parts = Parts.named(name);
    }

    /** A property, or with a {@code Map} a block such as {@code switches}. */
    public FabricBuilder set(String property, Object value) {
        parts.set(Map.of(property, value));
        return this;
    }

    public FabricBuilder addSwitch(String name, Map<String, ?> properties) {
        return add("switch", Parts.named(name).set(properties));
    }

    public FabricBuilder addSwitches(String array, int size, Map<String, ?> properties) {
        return add("switch", Parts.named(array).with(Wiring.SIZE, size).set(properties));
    }

    public FabricBuilder addHost(String name, Map<String, ?> properties) {
        return add("host", Parts.named(name).set(properties));
    }

    public FabricBuilder addHosts(String array, int size, Map<String, ?> properties) {
        return add("host", Parts.named(array).with(Wiring.SIZE, size).set(properties));
    }

    private FabricBuilder add(String kind, Parts node) {
        parts.add(Wiring.NODES, node.with(Wiring.KIND, kind));
        return this;
    }

    /** An end is a name, a {@link Values#node} or a {@link Values#port}. */
    public FabricBuilder link(Object left, Object right) {
        return link(left, right, Map.of());
    }

    public FabricBuilder link(Object left, Object right, Map<String, ?> properties) {
        parts.add(
                Wiring.CABLES,
                new Parts()
                        .withEnd(Wiring.LEFT, Wiring.LEFT_PORT, left)
                        .withEnd(Wiring.RIGHT, Wiring.RIGHT_PORT, right)
                        .set(properties));
        return this;
    }

    /** As it stands now. */
    public FabricBuilder qos(QosBuilder qos) {
        parts.with(FabricSchema.QOS, qos.build());
        return set(FabricSchema.QOS_NAME.name(), qos.name());
    }

    Value build() {
        return parts.build();
    }
}
