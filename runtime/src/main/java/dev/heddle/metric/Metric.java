package dev.heddle.metric;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A figure of a result. Its name is the same in {@code expect}, JSON and tables.
 *
 * @param kind what the figure's value counts
 */
public record Metric(String name, Kind kind, String summary) {
    /** In their order. */
    public static Map<String, Metric> byName(List<Metric> metrics) {
        Map<String, Metric> byName = new LinkedHashMap<>();
        metrics.forEach(metric -> byName.put(metric.name(), metric));
        return Collections.unmodifiableMap(byName);
    }

    public enum Kind {
        /** In the result's time unit. */
        TIME,
        /** In Gbps. */
        RATE,
        /** In metres. */
        LENGTH,
        /** In watts. */
        POWER,
        /** In picojoules. */
        ENERGY,
        /** In dollars. */
        PRICE,
        /** A whole number of packets. */
        PACKETS,
        /** Any other whole number. */
        COUNT,
        RATIO
    }
}
