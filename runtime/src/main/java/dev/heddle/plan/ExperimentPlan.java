package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.Goal;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.Carrier;
import dev.heddle.engine.Scenario;
import dev.heddle.fault.FaultRun;
import dev.heddle.fault.Schedule;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Metric;
import dev.heddle.metric.Tally;
import dev.heddle.metric.Timeline;
import dev.heddle.metric.Window;
import dev.heddle.rule.Rejected;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.throttle.Throttles;
import dev.heddle.throttle.Throttling;
import dev.heddle.topology.Components;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Reach;
import dev.heddle.traffic.Sources;
import dev.heddle.traffic.SyntheticWorkload;
import dev.heddle.traffic.TraceWorkload;
import dev.heddle.traffic.Workload;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An experiment ready to run.
 *
 * @param traffics by name, in the order declared
 */
public record ExperimentPlan(
        Carrier carrier,
        Map<String, Workload> traffics,
        Window window,
        Controls controls,
        long seed,
        List<Expectation> expectations)
        implements StudyPlan {
    /** The supplier gives the fabric with its routing, as a function of the traffics that it is to carry. */
    static ExperimentPlan of(
            Settings experiment,
            FabricPlan fabric,
            Optional<Schedule> schedule,
            Supplier<Function<List<Workload>, Carrier>> routed,
            Site site) {
        List<Settings> declared = experiment.get(ExperimentSchema.TRAFFICS);
        if (declared.isEmpty()) {
            throw site.reject(
                    Rule.MISSING_PROPERTY, "an experiment needs a traffic", "add `traffic Background { load = 0.1 }`");
        }
        Settings properties = experiment.get(StudySchema.SETTINGS);
        Window window = ExperimentSchema.window(experiment);
        Optional<Function<List<Workload>, Carrier>> loader = Site.attempt(routed);
        Optional<Map<String, Workload>> traffics = fabric.network().hosts() == 0
                ? Optional.empty()
                : Site.attempt(() -> traffics(declared, fabric, window, ExperimentSchema.TRAFFICS.in(site)));
        Optional<Carrier> carrier = loader.flatMap(load ->
                traffics.flatMap(workloads -> Site.attempt(() -> load.apply(List.copyOf(workloads.values())))));
        List<String> names = declared.stream()
                .map(traffic -> traffic.get(ExperimentSchema.NAME))
                .toList();
        Map<String, Metric> metrics =
                new LinkedHashMap<>(ExperimentMetrics.of(fabric, names, properties.has(ExperimentSchema.FAULTS)));
        if (properties.has(ExperimentSchema.FIND)) {
            metrics.putAll(Metric.byName(Goal.METRICS));
            traffics.ifPresent(workloads -> requireScalable(
                    workloads.values(), declared, ExperimentSchema.FIND.in(StudySchema.SETTINGS.in(site))));
        }
        List<Expectation> expectations = StudyPlan.expectations(
                experiment, metrics, fabric.medium().clock().unit(), site);
        return new ExperimentPlan(
                carrier.orElseThrow(Rejected::new),
                traffics.orElseThrow(),
                window,
                Controls.of(
                        properties,
                        schedule,
                        end(window, traffics.orElseThrow().values()),
                        StudySchema.SETTINGS.in(site)),
                properties.get(StudySchema.SEED),
                expectations);
    }

    private static Map<String, Workload> traffics(
            List<Settings> declared, FabricPlan fabric, Window window, Site list) {
        Map<String, Workload> traffics = new LinkedHashMap<>();
        Site.attemptAll(declared.size(), i -> {
            String name = declared.get(i).get(ExperimentSchema.NAME);
            if (traffics.containsKey(name)) {
                throw list.at(i).reject(Rule.DUPLICATE_NAME, "there is already a traffic `" + name + "`", "");
            }
            Settings settings = declared.get(i).get(ExperimentSchema.OF_TRAFFIC);
            Site site = ExperimentSchema.OF_TRAFFIC.in(list.at(i));
            Workload workload = settings.has(TraceWorkload.TRACE)
                    ? new TraceWorkload(settings, fabric.network(), fabric.medium(), site)
                    : new SyntheticWorkload(settings, fabric.topology(), fabric.network(), fabric.medium(), site);
            workload.checkAgainst(window, site);
            traffics.put(name, workload);
            return name;
        });
        return Collections.unmodifiableMap(traffics);
    }

    private static void requireScalable(Collection<Workload> workloads, List<Settings> declared, Site site) {
        if (!workloads.stream().allMatch(SyntheticWorkload.class::isInstance)
                || declared.stream()
                        .anyMatch(traffic ->
                                traffic.get(ExperimentSchema.OF_TRAFFIC).has(ExperimentSchema.RESERVE))) {
            throw site.reject(
                    Rule.CONFLICTING_PROPERTIES, "a search changes the load, which a trace or a reservation fixes", "");
        }
        if (workloads.stream()
                .allMatch(workload ->
                        workload.senders().allMatch(host -> ((SyntheticWorkload) workload).offered(host) == 0))) {
            throw site.reject(
                    Rule.OUT_OF_RANGE,
                    "a search multiplies the stated loads, and these are all 0",
                    "give any load above 0");
        }
    }

    /** Of an experiment with a goal: the same at a multiple of its loads. */
    public ExperimentPlan scaled(double factor) {
        Map<String, Workload> scaled = new LinkedHashMap<>();
        traffics.forEach(
                (name, workload) -> scaled.put(name, new SyntheticWorkload((SyntheticWorkload) workload, factor)));
        return new ExperimentPlan(carrier, scaled, window, controls, seed, expectations);
    }

    /** When the window ends or, if it is open, the last packet is created. */
    public long end() {
        return end(window, traffics.values());
    }

    private static long end(Window window, Collection<Workload> traffics) {
        return window.isOpen()
                ? traffics.stream()
                        .mapToLong(workload -> workload.end().orElseThrow())
                        .max()
                        .orElseThrow()
                : window.end();
    }

    /** The state of one run. No source is asked for a packet past the horizon. */
    public Scenario open(long horizon) {
        Network network = carrier.network();
        Timeline timeline = new Timeline(window, end(), controls.interval());
        Optional<FaultRun> faults = controls.schedule().map(schedule -> new FaultRun(schedule, carrier.routing()));
        Sources.Context context = new Sources.Context(
                seed,
                horizon,
                faults.<Reach>map(run -> run).orElseGet(() -> new Components(network)::joinsHosts),
                Stream.generate(() -> new Tally(window, timeline, network.hosts()))
                        .limit(traffics.size())
                        .toList());
        IntUnaryOperator faultsHeard =
                faults.<IntUnaryOperator>map(run -> run::faultsHeard).orElse(switchId -> 0);
        return new Scenario(
                new Sources(List.copyOf(traffics.values()), carrier.refused(), network.hosts(), window, context),
                window,
                timeline,
                faults,
                Optional.of(controls.throttle())
                        .filter(throttle -> !throttle.equals(Throttles.NONE))
                        .map(throttle ->
                                new Throttling(throttle, network, carrier.medium(), faultsHeard, timeline, seed)));
    }
}
