package dev.heddle.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.value.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The measured value of each metric, in the order of reporting. A metric without samples has no value. */
public final class Readings {
    private final Map<String, Reading> byName = new LinkedHashMap<>();

    /** One figure; {@code name} is the metric's, with the traffic's before it where it has one. */
    public record Reading(String name, Metric.Kind kind, OptionalDouble value) {}

    /** NaN, as 0 / 0 gives, means that there were no samples. */
    public void put(String prefix, Metric metric, double value) {
        String name = prefix + metric.name();
        byName.put(
                name,
                new Reading(
                        name, metric.kind(), Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value)));
    }

    public OptionalDouble value(String name) {
        Reading reading = byName.get(name);
        return reading == null ? OptionalDouble.empty() : reading.value();
    }

    public List<Reading> all() {
        return List.copyOf(byName.values());
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        for (Reading reading : byName.values()) {
            if (reading.value().isEmpty()) {
                json.putNull(reading.name());
            } else if (reading.kind() == Metric.Kind.PACKETS || reading.kind() == Metric.Kind.COUNT) {
                json.put(reading.name(), (long) reading.value().getAsDouble());
            } else {
                json.put(reading.name(), reading.value().getAsDouble());
            }
        }
        return json;
    }
}
