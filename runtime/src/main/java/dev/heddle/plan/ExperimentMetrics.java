package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.Measure;
import dev.heddle.configuration.SaturationGoal;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.packet.LaneMetrics;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.metric.FairnessMetrics;
import dev.heddle.metric.FaultReport;
import dev.heddle.metric.LayoutMetrics;
import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.Metric;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.metric.energy.EnergyModel;
import dev.heddle.metric.job.JobMetrics;
import dev.heddle.plan.job.JobPlan;
import dev.heddle.value.Clock;
import dev.heddle.workload.reply.ReplyWorkload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names of all that an experiment reports, known before it runs. */
public final class ExperimentMetrics {
    public static final Metric DURATION = new Metric(
            "duration",
            Metric.Kind.TIME,
            "The time simulated: warm-up, window, and the wait for the window's last packets. With jobs and no `measure`, until the last job has ended.");
    public static final Metric COMPLETION = new Metric(
            "completion",
            Metric.Kind.TIME,
            "With only traces and batches, and no `measure`: when the last packet arrived.");

    public static final Metric THROTTLED = new Metric(
            "throttled.mean",
            Metric.Kind.RATIO,
            "The mean number of hosts whose throttle held a packet back in the window.");
    public static final Metric ACKNOWLEDGEMENTS = new Metric(
            "acknowledgements",
            Metric.Kind.PACKETS,
            "The acknowledgements that hosts sent for `self_tuning` or `congestion_control` in the whole run. They count as no traffic's packets.");
    public static final Metric ADMITTED =
            new Metric("admitted", Metric.Kind.COUNT, "0 if the traffic's reservation was refused, and otherwise 1.");

    private final Map<String, Metric> byName = new LinkedHashMap<>();

    private ExperimentMetrics() {}

    static Map<String, Metric> of(FabricPlan fabric, Settings experiment, JobPlan jobs) {
        Settings properties = experiment.get(StudySchema.SETTINGS);
        boolean withFaults = properties.has(ExperimentSchema.FAULTS);
        Clock clock = fabric.sourceContext().clock();
        Qos qos = fabric.subnet().map(Subnet::qos).orElse(Qos.NONE);
        ExperimentMetrics names = new ExperimentMetrics();
        names.byName.putAll(
                jobs.usesFlowEngine()
                        ? withoutPackets(withFaults)
                        : of(
                                clock,
                                experiment.get(ExperimentSchema.TRAFFICS).stream()
                                        .map(traffic -> traffic.get(ExperimentSchema.NAME))
                                        .toList(),
                                withFaults,
                                qos.levels().stream().map(Qos.Level::name).toList(),
                                LaneMetrics.lanes(qos)
                                        .mapToObj(lane -> qos.lanes().get(lane).name())
                                        .toList()));
        names.add("", !properties.has(ExperimentSchema.MEASURE) && jobs.isEmpty() ? List.of(COMPLETION) : List.of());
        names.add(
                "",
                properties
                                .find(ExperimentSchema.MEASURE)
                                .flatMap(Measure::precision)
                                .isPresent()
                        ? Measure.METRICS
                        : List.of());
        names.add("", fabric.properties().has(FabricSchema.ENERGY) ? EnergyModel.METRICS : List.of());
        experiment.get(ExperimentSchema.TRAFFICS).stream()
                .filter(traffic -> traffic.get(ExperimentSchema.OF_TRAFFIC).has(ReplyWorkload.ANSWERS))
                .forEach(traffic -> names.add(traffic.get(ExperimentSchema.NAME) + ".", TrafficMetrics.OF_REPLIES));
        names.add("", properties.has(ExperimentSchema.FIND) ? SaturationGoal.METRICS : List.of());
        names.add("", fabric.layout().isPresent() ? LayoutMetrics.TOTALS : List.of());
        jobs.all()
                .forEach(job -> names.add(
                        job.name() + ".", JobMetrics.of(clock, job.buffer().isPresent())));
        return names.byName;
    }

    /** What the flow engine reports beside the jobs' metrics. */
    public static Map<String, Metric> withoutPackets(boolean withFaults) {
        ExperimentMetrics names = new ExperimentMetrics();
        names.add("", List.of(DURATION));
        names.add("", LinkUtilisation.METRICS);
        names.add("", withFaults ? FaultReport.METRICS : List.of());
        return names.byName;
    }

    /** By their full names. The lanes are those that carry a level. */
    public static Map<String, Metric> of(
            Clock clock, List<String> traffics, boolean withFaults, List<String> levels, List<String> lanes) {
        ExperimentMetrics names = new ExperimentMetrics();
        List<Metric> ofTraffic = ofTraffic(clock);
        names.add("", ofTraffic);
        names.add("", List.of(DURATION, THROTTLED, ACKNOWLEDGEMENTS));
        names.add("", LinkUtilisation.METRICS);
        names.add("", withFaults ? FaultReport.METRICS : List.of());
        traffics.forEach(traffic -> names.add(traffic + ".", ofTraffic));
        if (clock == Clock.PICOSECONDS) {
            names.add("", LaneMetrics.OF_FABRIC);
            traffics.forEach(traffic -> names.add(traffic + ".", List.of(ADMITTED)));
        }
        levels.forEach(level -> names.add(MetricPrefixes.ofLevel(level), ofTraffic));
        for (String lane : lanes) {
            names.add(MetricPrefixes.ofLane(lane), ofTraffic);
            names.add(MetricPrefixes.ofLane(lane), LaneMetrics.OF_LANE);
        }
        return names.byName;
    }

    public static List<Metric> ofTraffic(Clock clock) {
        return Stream.concat(TrafficMetrics.of(clock).stream(), FairnessMetrics.ALL.stream())
                .toList();
    }

    private void add(String prefix, List<Metric> metrics) {
        metrics.forEach(metric -> byName.put(prefix + metric.name(), metric));
    }
}
