package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.JobSchema;
import dev.heddle.configuration.Measure;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.RunState;
import dev.heddle.engine.host.HostLayer;
import dev.heddle.engine.host.JobMessages;
import dev.heddle.engine.host.ThrottleGates;
import dev.heddle.fault.FaultInjector;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.layout.RackLayout;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.IntervalCounters;
import dev.heddle.metric.TrafficCounters;
import dev.heddle.metric.energy.EnergyModel;
import dev.heddle.plan.job.EngineRules;
import dev.heddle.plan.job.JobPlan;
import dev.heddle.plan.traffic.Workloads;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.throttle.CongestionControl;
import dev.heddle.throttle.ThrottleCatalog;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.job.JobScheduler;
import dev.heddle.workload.traffic.HostReachability;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.Workload;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An experiment ready to run.
 *
 * @param traffics by name, in the order declared
 */
public record ExperimentPlan(
        PreparedFabric preparedFabric,
        Optional<RackLayout> layout,
        Optional<EnergyModel> energy,
        Map<String, Workload> traffics,
        JobPlan jobs,
        MeasurementWindow window,
        ExperimentControls controls,
        long seed,
        List<Expectation> expectations)
        implements StudyPlan {
    /** The supplier gives the fabric with its routing, as a function of the traffics and jobs that it is to carry. */
    static ExperimentPlan of(
            Settings experiment,
            FabricPlan fabric,
            Optional<FaultSchedule> schedule,
            Supplier<BiFunction<List<Workload>, JobPlan, PreparedFabric>> routed,
            ProblemSite site) {
        List<Settings> declared = experiment.get(ExperimentSchema.TRAFFICS);
        if (declared.isEmpty() && JobSchema.of(experiment).isEmpty()) {
            throw site.reject(
                    Rule.MISSING_PROPERTY,
                    "an experiment needs a traffic or a job",
                    "add `traffic Background { load = 0.1 }`");
        }
        Settings properties = experiment.get(StudySchema.SETTINGS);
        MeasurementWindow window = ExperimentSchema.window(experiment);
        MeasurementWindow stated = new MeasurementWindow(properties.get(ExperimentSchema.WARMUP), window.end());
        Optional<BiFunction<List<Workload>, JobPlan, PreparedFabric>> loader = ProblemSite.attempt(routed);
        if (fabric.network().endpoints() == 0) {
            throw new RejectedException();
        }
        Optional<Map<String, Workload>> traffics = ProblemSite.attempt(
                () -> Workloads.of(experiment, fabric.cluster(), fabric.sourceContext(), stated, site));
        JobPlan jobs = JobPlan.of(experiment, fabric.cluster(), site);
        Optional<PreparedFabric> preparedFabric = loader.flatMap(load -> traffics.flatMap(
                workloads -> ProblemSite.attempt(() -> load.apply(List.copyOf(workloads.values()), jobs))));
        preparedFabric.ifPresent(prepared -> EngineRules.check(experiment, prepared, site));
        if (properties.find(ExperimentSchema.THROTTLE).orElse(ThrottleCatalog.NONE)
                instanceof CongestionControl control) {
            control.check(fabric.subnet().isPresent(), ExperimentSchema.THROTTLE.in(StudySchema.SETTINGS.in(site)));
        }
        if (properties.has(ExperimentSchema.FIND)) {
            traffics.ifPresent(workloads -> Workloads.requireScalable(
                    workloads.values(), experiment, ExperimentSchema.FIND.in(StudySchema.SETTINGS.in(site))));
        }
        if (properties
                .find(ExperimentSchema.MEASURE)
                .flatMap(Measure::precision)
                .isPresent()) {
            traffics.ifPresent(workloads -> Workloads.requireSteady(
                    workloads.values(),
                    experiment,
                    schedule.isPresent(),
                    ExperimentSchema.MEASURE.in(StudySchema.SETTINGS.in(site))));
        }
        List<Expectation> expectations = StudyPlan.expectations(
                experiment,
                ExperimentMetrics.of(fabric, experiment, jobs),
                fabric.sourceContext().clock().unit(),
                site);
        return new ExperimentPlan(
                preparedFabric.orElseThrow(RejectedException::new),
                fabric.layout(),
                fabric.properties().find(FabricSchema.ENERGY),
                traffics.orElseThrow(),
                jobs,
                window,
                ExperimentControls.of(
                        properties,
                        schedule,
                        end(window, traffics.orElseThrow().values(), jobs),
                        StudySchema.SETTINGS.in(site)),
                properties.get(StudySchema.SEED),
                expectations);
    }

    /** Of an experiment with a goal: the same at a multiple of its loads. */
    public ExperimentPlan scaled(double factor) {
        Map<String, Workload> scaled = new LinkedHashMap<>();
        traffics.forEach((name, workload) -> scaled.put(
                name,
                workload instanceof SyntheticWorkload synthetic ? new SyntheticWorkload(synthetic, factor) : workload));
        return new ExperimentPlan(preparedFabric, layout, energy, scaled, jobs, window, controls, seed, expectations);
    }

    /** When the window ends or, if it is open, the last packet of the traces is created. With jobs it is a guess. */
    public long end() {
        return end(window, traffics.values(), jobs);
    }

    private static long end(MeasurementWindow window, Collection<Workload> traffics, JobPlan jobs) {
        if (window.isOpen() && !jobs.isEmpty()) {
            return jobs.estimatedEnd();
        }
        return window.isOpen()
                ? traffics.stream()
                        .mapToLong(workload -> workload.end().orElseThrow())
                        .max()
                        .orElseThrow()
                : window.end();
    }

    /** The state of one run. No source is asked for a packet past the horizon. */
    public RunState open(long horizon) {
        return open(horizon, end());
    }

    /** The time series are laid out to end at the given time. In an open window they have room for as long again. */
    public RunState open(long horizon, long seriesEnd) {
        Network network = preparedFabric.network();
        MeasurementWindow window = this.window.copy();
        IntervalCounters timeline = new IntervalCounters(
                window,
                window.isOpen() ? 2 * seriesEnd : hasSeries() ? seriesEnd : 0,
                controls.intervalUpTo(seriesEnd));
        Optional<FaultInjector> faults = openFaults();
        Optional<JobScheduler> scheduler = jobs.isEmpty() ? Optional.empty() : Optional.of(openJobs(faults));
        HostLayer.Context context = new HostLayer.Context(
                network.endpoints(),
                seed,
                horizon,
                window,
                faults.<HostReachability>map(run -> run).orElseGet(() -> new ConnectedComponents(network)::joinsHosts),
                Stream.generate(() -> new TrafficCounters(window, timeline, network.endpoints()))
                        .limit(traffics.size() + (long) jobs.all().size())
                        .toList());
        IntUnaryOperator faultsHeard =
                faults.<IntUnaryOperator>map(run -> run::faultsHeard).orElse(switchId -> 0);
        Optional<ThrottleGates> throttles = Optional.of(controls.throttle())
                .filter(throttle -> !throttle.equals(ThrottleCatalog.NONE))
                .map(throttle -> new ThrottleGates(
                        throttle,
                        network,
                        preparedFabric.sourceContext(),
                        preparedFabric.scale(),
                        faultsHeard,
                        timeline,
                        seed));
        HostLayer.Work work = new HostLayer.Work(
                List.copyOf(traffics.values()),
                preparedFabric.refused(),
                scheduler.map(executor -> new JobMessages.Jobs(executor, jobs.all())),
                preparedFabric.sourceContext());
        return new RunState(new HostLayer(work, throttles, context), window, timeline, faults, scheduler);
    }

    /** Whether its results show anything over time. */
    public boolean hasSeries() {
        return controls.reportsSeries() || !preparedFabric.groups().isEmpty();
    }

    public Optional<FaultInjector> openFaults() {
        return controls.schedule().map(schedule -> new FaultInjector(schedule, preparedFabric.routing()));
    }

    public JobScheduler openJobs(Optional<FaultInjector> faults) {
        return new JobScheduler(
                jobs.all(), seed, () -> faults.isEmpty() || faults.get().nextTime() == Long.MAX_VALUE);
    }
}
