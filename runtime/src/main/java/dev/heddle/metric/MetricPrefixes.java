package dev.heddle.metric;

import dev.heddle.infiniband.qos.Qos;

/** What the metrics of a lane or a service level start with, such as {@code lane.Bulk.}. */
public final class MetricPrefixes {
    public static final String LANE = "lane.";
    public static final String LEVEL = "level.";

    private MetricPrefixes() {}

    public static String of(Qos.Level level) {
        return ofLevel(level.name());
    }

    public static String ofLevel(String name) {
        return LEVEL + name + ".";
    }

    public static String of(Qos.Lane lane) {
        return ofLane(lane.name());
    }

    public static String ofLane(String name) {
        return LANE + name + ".";
    }
}
