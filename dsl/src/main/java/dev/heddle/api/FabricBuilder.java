package dev.heddle.api;

import dev.heddle.configuration.FabricSchema;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;

/** A {@code fabric}, with the names that the language has. See {@link Values} for what a value may be. */
public final class FabricBuilder {
    private final BlockBuilder parts;

    public FabricBuilder(String name) {
        parts = BlockBuilder.named(name);
    }

    /** A property, or with a {@code Map} a block such as {@code switches}. */
    public FabricBuilder set(String property, Object value) {
        parts.set(Map.of(property, value));
        return this;
    }

    public FabricBuilder addSwitch(String name, Map<String, ?> properties) {
        return add("switch", BlockBuilder.named(name).set(properties));
    }

    public FabricBuilder addSwitches(String array, int size, Map<String, ?> properties) {
        return addSwitches(array, List.of(size), properties);
    }

    /** An array with a size for each dimension. */
    public FabricBuilder addSwitches(String array, List<Integer> sizes, Map<String, ?> properties) {
        return add("switch", array(array, sizes).set(properties));
    }

    public FabricBuilder addHost(String name, Map<String, ?> properties) {
        return add("host", BlockBuilder.named(name).set(properties));
    }

    public FabricBuilder addHosts(String array, int size, Map<String, ?> properties) {
        return addHosts(array, List.of(size), properties);
    }

    /** An array with a size for each dimension. */
    public FabricBuilder addHosts(String array, List<Integer> sizes, Map<String, ?> properties) {
        return add("host", array(array, sizes).set(properties));
    }

    private static BlockBuilder array(String name, List<Integer> sizes) {
        if (sizes.isEmpty()) {
            throw new IllegalArgumentException("the array `" + name + "` needs a size");
        }
        BlockBuilder array = BlockBuilder.named(name).with(WiredTopology.SIZE, sizes.get(0));
        return sizes.size() == 1 ? array : array.with(WiredTopology.INNER_SIZES, sizes.subList(1, sizes.size()));
    }

    private FabricBuilder add(String kind, BlockBuilder node) {
        parts.add(WiredTopology.NODES, node.with(WiredTopology.KIND, kind));
        return this;
    }

    /** An end is a name, a {@link Values#node} or a {@link Values#port}. */
    public FabricBuilder link(Object left, Object right) {
        return link(left, right, Map.of());
    }

    public FabricBuilder link(Object left, Object right, Map<String, ?> properties) {
        parts.add(
                WiredTopology.CABLES,
                new BlockBuilder()
                        .withEnd(WiredTopology.LEFT, WiredTopology.LEFT_PORT, left)
                        .withEnd(WiredTopology.RIGHT, WiredTopology.RIGHT_PORT, right)
                        .set(properties));
        return this;
    }

    /** As it stands now. */
    public FabricBuilder qos(QosBuilder qos) {
        parts.with(FabricSchema.QOS, qos.build());
        return set(FabricSchema.QOS_NAME.name(), qos.name());
    }

    /** As it stands now. */
    public FabricBuilder policy(PolicyBuilder policy) {
        parts.with(FabricSchema.POLICY, policy.build());
        return set(FabricSchema.POLICY_NAME.name(), policy.name());
    }

    Value build() {
        return parts.build();
    }
}
