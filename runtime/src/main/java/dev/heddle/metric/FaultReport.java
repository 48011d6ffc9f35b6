package dev.heddle.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.fault.Fault;
import dev.heddle.fault.FaultInjector;
import dev.heddle.value.Clock;
import dev.heddle.value.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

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
    private static final Metric NOTICES = new Metric(
            "notices",
            Metric.Kind.PACKETS,
            "The control packets that told switches of faults, counted once for each link that they crossed.");
    private static final Metric SET_ASIDE = new Metric(
            "packets.set_aside",
            Metric.Kind.PACKETS,
            "How often a switch took a packet in, to send it on by new tables.");

    private static final Metric SET_ASIDE_PEAK = new Metric(
            "packets.set_aside.peak",
            Metric.Kind.PACKETS,
            "The most places in use at one time in one switch's `set_aside_buffer`.");

    public static final List<Metric> METRICS = List.of(EVENTS, DETECTION, RECOVERY, NOTICES, SET_ASIDE, SET_ASIDE_PEAK);

    public ObjectNode toJson() {
        return Json.object()
                .put("time", time)
                .put("event", event)
                .put("detection", Double.isNaN(detection) ? null : detection)
                .put("recovery", Double.isNaN(recovery) ? null : recovery);
    }

    /**
     * Adds the figures of the whole run, and returns those of each fault that has happened. A run without a schedule has
     * the figures only if its experiment names one, as {@code none}.
     */
    public static List<FaultReport> of(
            Optional<FaultInjector> faults,
            boolean isNamed,
            IntervalCounters timeline,
            Clock clock,
            MetricValues values) {
        if (faults.isEmpty() && isNamed) {
            summarise(List.of(), 0, 0, 0, values);
        }
        return faults.map(run -> of(run, timeline, clock, values)).orElse(List.of());
    }

    private static List<FaultReport> of(
            FaultInjector faults, IntervalCounters timeline, Clock clock, MetricValues values) {
        List<FaultReport> reports = new ArrayList<>();
        long next = Long.MAX_VALUE;
        double recovery = Double.NaN;
        for (int i = faults.stepsHappened() - 1; i >= 0; i--) {
            Fault fault = faults.schedule().steps().get(i).fault();
            if (fault.time() < next) {
                // If the next fault comes before the recovery from this one, both recover together.
                double own = timeline.recovery(fault.time(), next);
                recovery = Double.isNaN(own) ? (double) (next - fault.time()) + recovery : own;
                next = fault.time();
            }
            reports.add(new FaultReport(
                    fault.describe(),
                    clock.inUnits((double) fault.time()),
                    clock.inUnits(faults.detectionTime(i)),
                    clock.inUnits(recovery)));
        }
        Collections.reverse(reports);
        summarise(
                reports,
                faults.noticesSent(),
                faults.stores().takenIn(),
                faults.stores().peak(),
                values);
        return reports;
    }

    private static void summarise(
            List<FaultReport> reports, long notices, long setAside, int setAsidePeak, MetricValues values) {
        values.put("", EVENTS, reports.size());
        values.put(
                "",
                DETECTION,
                reports.stream()
                        .mapToDouble(FaultReport::detection)
                        .filter(Double::isFinite)
                        .max()
                        .orElse(Double.NaN));
        values.put(
                "",
                RECOVERY,
                reports.stream().mapToDouble(FaultReport::recovery).max().orElse(Double.NaN));
        values.put("", NOTICES, (double) notices);
        values.put("", SET_ASIDE, (double) setAside);
        values.put("", SET_ASIDE_PEAK, setAsidePeak);
    }
}
