package dev.heddle.plan.traffic;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.JobSchema;
import dev.heddle.infiniband.qos.TrafficQos;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.job.Cluster;
import dev.heddle.workload.reply.ReplyWorkload;
import dev.heddle.workload.trace.TraceWorkload;
import dev.heddle.workload.traffic.SourceContext;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.Workload;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Fits the traffics of an experiment to its fabric, and applies the rules among them. */
public final class Workloads {
    private final Map<String, Workload> byName = new LinkedHashMap<>();
    private final Set<String> declared = new HashSet<>();
    private final Set<String> answered = new HashSet<>();
    private final Cluster cluster;
    private final SourceContext sourceContext;

    private Workloads(Cluster cluster, SourceContext sourceContext) {
        this.cluster = cluster;
        this.sourceContext = sourceContext;
    }

    /** By name, in the order declared. The site is the experiment's. */
    public static Map<String, Workload> of(
            Settings experiment,
            Cluster cluster,
            SourceContext sourceContext,
            MeasurementWindow window,
            ProblemSite site) {
        List<Settings> traffics = experiment.get(ExperimentSchema.TRAFFICS);
        Workloads all = new Workloads(cluster, sourceContext);
        ProblemSite.attemptAll(
                traffics.size(),
                i -> all.add(
                        traffics.get(i),
                        window,
                        ExperimentSchema.TRAFFICS.in(site).at(i)));
        return Collections.unmodifiableMap(all.byName);
    }

    private Workload add(Settings traffic, MeasurementWindow window, ProblemSite declaration) {
        String name = traffic.get(ExperimentSchema.NAME);
        if (!declared.add(name)) {
            throw declaration.reject(Rule.DUPLICATE_NAME, "there is already a traffic `" + name + "`", "");
        }
        Settings settings = traffic.get(ExperimentSchema.OF_TRAFFIC);
        ProblemSite site = ExperimentSchema.OF_TRAFFIC.in(declaration);
        if (settings.has(ReplyWorkload.DELAY) && !settings.has(ReplyWorkload.ANSWERS)) {
            throw ReplyWorkload.DELAY
                    .in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "only a traffic with `answers` has a `delay`",
                            "to begin later, write `start`");
        }
        Workload workload = settings.has(TraceWorkload.TRACE)
                ? new TraceWorkload(settings, cluster.network(), sourceContext, site)
                : settings.has(ReplyWorkload.ANSWERS)
                        ? replies(name, settings, site)
                        : new SyntheticWorkload(settings, cluster.topology(), cluster.network(), sourceContext, site);
        workload.checkAgainst(window, site);
        byName.put(name, workload);
        return workload;
    }

    private Workload replies(String own, Settings settings, ProblemSite site) {
        String name = settings.get(ReplyWorkload.ANSWERS);
        ProblemSite place = ReplyWorkload.ANSWERS.in(site);
        Workload requests = byName.get(name);
        if (requests == null) {
            // One that was declared has had an error of its own.
            throw declared.contains(name) && !name.equals(own)
                    ? new RejectedException()
                    : place.reject(
                            Rule.UNKNOWN_NAME,
                            "no traffic `" + name + "` stands before this one",
                            byName.isEmpty() ? "declare the requests first" : Spelling.hint(name, byName.keySet()));
        }
        if (requests instanceof ReplyWorkload || !answered.add(name)) {
            throw place.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "`" + name
                            + (requests instanceof ReplyWorkload
                                    ? "` is itself a traffic of replies"
                                    : "` is already answered"),
                    "");
        }
        return new ReplyWorkload(settings, List.copyOf(byName.keySet()).indexOf(name), requests, sourceContext, site);
    }

    /** The rules of {@code find}, whose site is given. */
    public static void requireScalable(Collection<Workload> workloads, Settings experiment, ProblemSite site) {
        if (!JobSchema.of(experiment).isEmpty()) {
            throw site.reject(Rule.CONFLICTING_PROPERTIES, "a search changes the load, and a job has none", "");
        }
        if (workloads.stream().anyMatch(TraceWorkload.class::isInstance)
                || experiment.get(ExperimentSchema.TRAFFICS).stream()
                        .anyMatch(traffic ->
                                traffic.get(ExperimentSchema.OF_TRAFFIC).has(TrafficQos.RESERVE))) {
            throw site.reject(
                    Rule.CONFLICTING_PROPERTIES, "a search changes the load, which a trace or a reservation fixes", "");
        }
        if (synthetic(workloads)
                .anyMatch(workload -> workload.isClosedLoop() || workload.end().isPresent())) {
            throw site.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "a traffic with `outstanding` or `batch` never saturates",
                    "run it at `load = 1`, and read `accepted`");
        }
        if (synthetic(workloads)
                .allMatch(workload -> workload.senders().allMatch(host -> workload.offered(host) == 0))) {
            throw site.reject(
                    Rule.OUT_OF_RANGE,
                    "a search multiplies the stated loads, and these are all 0",
                    "give any load above 0");
        }
    }

    /** The rule of {@code until}, whose site is given. */
    public static void requireSteady(
            Collection<Workload> workloads, Settings experiment, boolean hasFaults, ProblemSite site) {
        MeasurementWindow window = ExperimentSchema.window(experiment);
        if (hasFaults
                || !JobSchema.of(experiment).isEmpty()
                || !workloads.stream().allMatch(workload -> workload.isSteadyThrough(window))) {
            throw site.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "`until` needs a steady state, which faults, jobs, traces, batches, `start` and `stop` prevent",
                    "give `measure` a length");
        }
    }

    public static Stream<SyntheticWorkload> synthetic(Collection<Workload> workloads) {
        return workloads.stream().filter(SyntheticWorkload.class::isInstance).map(SyntheticWorkload.class::cast);
    }
}
