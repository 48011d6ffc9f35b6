package dev.heddle.api;

import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.value.Value;
import java.util.Map;

/** A {@code qos}, with the names that the language has. See {@link Values} for what a value may be. */
public final class QosBuilder {
    private final String name;
    private final BlockBuilder parts;

    public QosBuilder(String name) {
        this.name = name;
        parts = BlockBuilder.named(name);
    }

    public QosBuilder set(String property, Object value) {
        parts.set(Map.of(property, value));
        return this;
    }

    public QosBuilder lane(String lane, int number, Map<String, ?> properties) {
        parts.add(
                QosSchema.LANES,
                BlockBuilder.named(lane).with(QosSchema.NUMBER, number).set(properties));
        return this;
    }

    public QosBuilder level(String level, int number, String lane, Map<String, ?> properties) {
        parts.add(
                QosSchema.LEVELS,
                BlockBuilder.named(level)
                        .with(QosSchema.NUMBER, number)
                        .with(QosSchema.LANE, lane)
                        .set(properties));
        return this;
    }

    /** A table is a list of {@code Map.entry(lane, weight)}. */
    public QosBuilder arbitration(Map<String, ?> tables) {
        parts.add(QosSchema.ARBITRATIONS, new BlockBuilder().set(tables));
        return this;
    }

    public QosBuilder arbitrationOn(Object ports, Map<String, ?> tables) {
        parts.add(
                QosSchema.ARBITRATIONS,
                new BlockBuilder().withEnd(QosSchema.ON, QosSchema.PORT, ports).set(tables));
        return this;
    }

    public QosBuilder threshold(String lane, Object policy) {
        parts.add(
                QosSchema.THRESHOLDS,
                new BlockBuilder().with(QosSchema.LANE, lane).with(QosSchema.POLICY, policy));
        return this;
    }

    String name() {
        return name;
    }

    Value build() {
        return parts.build();
    }
}
