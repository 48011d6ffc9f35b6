package dev.heddle.fault;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.metric.Metric;
import dev.heddle.metric.Readings;
import dev.heddle.value.Json;
import java.util.List;

/** What came of one fault or repair. Times are in the result's unit, and NaN where there is none. */
public record FaultReport(String event, double time, double detection, double recovery) {
    private static final Metric EVENTS =
            new Metric("faults", Metric.Kind.COUNT, "The failures, degradations and repairs that happened.");
    private static final Metric DETECTION = new Metric(
            "detection.max", Metric.Kind.TIME, "The longest time until every switch within reach had heard of one.");
    private static final Metric RECOVERY = new Metric(
            "recovery.max",
            Metric.Kind.TIME,
            "The longest time until the accepted rate was back after one; no value if it never was.");
    private static final Metric NOTICES =
            new Metric("notices", Metric.Kind.PACKETS, "The control packets that told of them, one per link crossed.");
    private static final Metric SET_ASIDE = new Metric(
            "packets.set_aside",
            Metric.Kind.PACKETS,
            "How often a switch took a packet in, to send it on by new tables.");

    public static final List<Metric> METRICS = List.of(EVENTS, DETECTION, RECOVERY, NOTICES, SET_ASIDE);

    public ObjectNode toJson() {
        return Json.object()
                .put("time", time)
                .put("event", event)
                .put("detection", Double.isNaN(detection) ? null : detection)
                .put("recovery", Double.isNaN(recovery) ? null : recovery);
    }

    public static void summarise(List<FaultReport> reports, long notices, long setAside, Readings readings) {
        readings.put("", EVENTS, reports.size());
        readings.put(
                "",
                DETECTION,
                reports.stream()
                        .mapToDouble(FaultReport::detection)
                        .filter(Double::isFinite)
                        .max()
                        .orElse(Double.NaN));
        readings.put(
                "",
                RECOVERY,
                reports.stream().mapToDouble(FaultReport::recovery).max().orElse(Double.NaN));
        readings.put("", NOTICES, (double) notices);
        readings.put("", SET_ASIDE, (double) setAside);
    }
}
