package dev.heddle.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.value.Json;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** The measured value of each metric, in the order of reporting. A metric without samples has no value. */
public final class MetricValues {
    private final Map<String, MetricValue> byName = new LinkedHashMap<>();

    private final Map<Curves, Map<String, List<BoundedSeries.Point>>> curves = new EnumMap<>(Curves.class);

    /** Figures that are more than one number, by what they run over. */
    public enum Curves {
        /** Time. */
        SERIES,
        /** Percentiles. */
        DISTRIBUTIONS,
        /** The loads that a search tried. */
        SEARCH;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One figure; {@code name} is the metric's, with the traffic's before it where it has one. */
    public record MetricValue(String name, Metric.Kind kind, OptionalDouble value) {}

    /** What is not finite, as 0 / 0, counts as no value. */
    public void put(String prefix, Metric metric, double value) {
        String name = prefix + metric.name();
        byName.put(
                name,
                new MetricValue(
                        name,
                        metric.kind(),
                        Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty()));
    }

    public void putSeries(String name, List<BoundedSeries.Point> points) {
        putCurve(Curves.SERIES, name, points);
    }

    public void putCurve(Curves kind, String name, List<BoundedSeries.Point> points) {
        curves.computeIfAbsent(kind, first -> new LinkedHashMap<>()).put(name, points);
    }

    public Map<String, List<BoundedSeries.Point>> curves(Curves kind) {
        return Collections.unmodifiableMap(curves.getOrDefault(kind, Map.of()));
    }

    public OptionalDouble value(String name) {
        MetricValue reading = byName.get(name);
        return reading == null ? OptionalDouble.empty() : reading.value();
    }

    public List<MetricValue> all() {
        return List.copyOf(byName.values());
    }

    /** With NaN for no value. */
    public Map<String, Double> toMap() {
        Map<String, Double> values = new LinkedHashMap<>();
        byName.forEach((name, reading) -> values.put(name, reading.value().orElse(Double.NaN)));
        return values;
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        for (MetricValue reading : byName.values()) {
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
