package dev.heddle.run;

import dev.heddle.engine.RunState;
import dev.heddle.metric.FairnessMetrics;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.TrafficCounters;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.value.Clock;
import dev.heddle.workload.reply.ReplyWorkload;
import dev.heddle.workload.traffic.SourceContext;
import dev.heddle.workload.traffic.Workload;
import java.util.List;
import java.util.stream.IntStream;

/** What the counters of packets hold at the end of a run, as metrics: of all packets, of each traffic, and of each level and lane. */
final class PacketFigures {
    private final ExperimentPlan plan;
    private final RunState runState;
    private final SourceContext sourceContext;
    private final MetricValues values;
    private final Ending ending;

    /**
     * How a run ended.
     *
     * @param drained whether all the packets of the window have arrived
     * @param length of the window
     * @param seriesReach the time up to which the time series are whole
     */
    record Ending(long time, boolean drained, double length, long seriesReach) {}

    PacketFigures(ExperimentPlan plan, RunState runState, Ending ending, MetricValues values) {
        this.plan = plan;
        this.runState = runState;
        this.ending = ending;
        this.values = values;
        sourceContext = plan.preparedFabric().sourceContext();
    }

    void report() {
        List<String> names = List.copyOf(plan.traffics().keySet());
        List<Integer> all = IntStream.range(
                        0, runState.hosts().trafficCounters().size())
                .boxed()
                .toList();
        Clock clock = sourceContext.clock();
        report("", all);
        values.put("", ExperimentMetrics.DURATION, clock.inUnits((double) ending.time()));
        values.put("", ExperimentMetrics.THROTTLED, (double) runState.timeline().throttledInWindow() / ending.length());
        values.put("", ExperimentMetrics.ACKNOWLEDGEMENTS, (double)
                runState.hosts().acknowledgementsSent());
        if (plan.window().isOpen() && plan.jobs().isEmpty()) {
            long last = runState.hosts().trafficCounters().stream()
                    .mapToLong(TrafficCounters::lastDelivery)
                    .max()
                    .orElseThrow();
            values.put("", ExperimentMetrics.COMPLETION, ending.drained() ? clock.inUnits((double) last) : Double.NaN);
        }
        if (plan.controls().reportsSeries()) {
            runState.timeline().report(ending.seriesReach(), linkRates(all), clock, values);
        }
        for (int traffic = 0; traffic < names.size(); traffic++) {
            report(names.get(traffic) + ".", List.of(traffic));
            if (plan.traffics().get(names.get(traffic)) instanceof ReplyWorkload) {
                TrafficMetrics.reportRoundTrips(
                        runState.hosts().trafficCounters().get(traffic), clock, names.get(traffic) + ".", values);
            }
            if (clock == Clock.PICOSECONDS) {
                values.put(
                        names.get(traffic) + ".",
                        ExperimentMetrics.ADMITTED,
                        plan.preparedFabric().refused().contains(traffic) ? 0 : 1);
            }
        }
        plan.preparedFabric().groups().forEach(this::report);
    }

    /** The group counts the traffics first, and then the jobs. */
    private void report(String prefix, List<Integer> group) {
        List<TrafficCounters> counters = runState.hosts().trafficCounters();
        List<TrafficCounters> members = group.stream().map(counters::get).toList();
        TrafficMetrics figures =
                new TrafficMetrics(members, ending.length(), linkRates(group), ending.drained(), sourceContext.clock());
        figures.report(prefix, values);
        if (prefix.startsWith(MetricPrefixes.LANE)) {
            values.putSeries(
                    prefix + "share",
                    runState.timeline().shareOf(members, ending.seriesReach(), sourceContext.clock()));
        } else if (prefix.isEmpty() || counters.size() > 1) {
            figures.reportDistribution(prefix, values);
        }
        FairnessMetrics.report(members, host -> ending.length() * sourceContext.capacity(host), prefix, values);
    }

    /** What the links of the endpoints that send in some traffics and jobs carry together, per tick. */
    private double linkRates(List<Integer> group) {
        List<Workload> traffics = List.copyOf(plan.traffics().values());
        return group.stream()
                .flatMapToInt(member -> member < traffics.size()
                        ? traffics.get(member).senders()
                        : plan.jobs()
                                .all()
                                .get(member - traffics.size())
                                .ranks()
                                .endpoints())
                .distinct()
                .mapToDouble(sourceContext::capacity)
                .sum();
    }
}
