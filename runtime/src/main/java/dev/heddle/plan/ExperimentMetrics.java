package dev.heddle.plan;

import dev.heddle.capacity.Subnet;
import dev.heddle.engine.packet.LaneMetrics;
import dev.heddle.fault.FaultReport;
import dev.heddle.metric.Fairness;
import dev.heddle.metric.Metric;
import dev.heddle.metric.TrafficMetrics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names of all that an experiment reports, known before it runs. */
public final class ExperimentMetrics {
    public static final Metric DURATION = new Metric(
            "duration",
            Metric.Kind.TIME,
            "The time simulated: warm-up, window, and the wait for the window's last packets.");
    public static final Metric THROTTLED = new Metric(
            "throttled.mean",
            Metric.Kind.RATIO,
            "The mean number of hosts whose throttle held a packet back in the window.");
    public static final Metric ADMITTED =
            new Metric("admitted", Metric.Kind.COUNT, "0 if the traffic's reservation was refused, and otherwise 1.");

    private final Map<String, Metric.Kind> kinds = new LinkedHashMap<>();

    private ExperimentMetrics() {}

    static Map<String, Metric.Kind> of(FabricPlan fabric, List<String> traffics, boolean withFaults) {
        ExperimentMetrics names = new ExperimentMetrics();
        List<Metric> ofTraffic = Stream.concat(
                        TrafficMetrics.of(fabric.medium().clock()).stream(), Fairness.ALL.stream())
                .toList();
        names.add("", ofTraffic);
        names.add("", List.of(DURATION, THROTTLED));
        names.add("", withFaults ? FaultReport.METRICS : List.of());
        traffics.forEach(traffic -> names.add(traffic + ".", ofTraffic));
        fabric.subnet().map(Subnet::qos).ifPresent(qos -> {
            names.add("", LaneMetrics.OF_FABRIC);
            traffics.forEach(traffic -> names.add(traffic + ".", List.of(ADMITTED)));
            qos.levels().forEach(level -> names.add(LaneMetrics.prefix(level), ofTraffic));
            LaneMetrics.lanes(qos)
                    .mapToObj(lane -> LaneMetrics.prefix(qos.lanes().get(lane)))
                    .forEach(prefix -> {
                        names.add(prefix, ofTraffic);
                        names.add(prefix, LaneMetrics.OF_LANE);
                    });
        });
        return names.kinds;
    }

    private void add(String prefix, List<Metric> metrics) {
        metrics.forEach(metric -> kinds.put(prefix + metric.name(), metric.kind()));
    }
}
