package dev.heddle.metric;

/**
 * A figure of a result. Its name is the same in {@code expect}, JSON and tables.
 *
 * @param kind what the figure's value counts
 */
public record Metric(String name, Kind kind, String summary) {
    public enum Kind {
        /** In the result's time unit. */
        TIME,
        /** In Gbps. */
        RATE,
        /** In metres. */
        LENGTH,
        /** In watts. */
        POWER,
        /** In dollars. */
        PRICE,
        /** A whole number of packets. */
        PACKETS,
        /** Any other whole number. */
        COUNT,
        RATIO
    }
}
