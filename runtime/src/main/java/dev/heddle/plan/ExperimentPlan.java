package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.engine.flit.FlitFabric;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Metric;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.metric.Window;
import dev.heddle.rule.Rejected;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.traffic.SyntheticWorkload;
import dev.heddle.traffic.TraceWorkload;
import dev.heddle.traffic.Workload;
import dev.heddle.value.Unit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An experiment ready to run.
 *
 * @param traffics by name, in the order declared
 */
public record ExperimentPlan(
        FlitFabric fabric, Map<String, Workload> traffics, Window window, long seed, List<Expectation> expectations) {
    public static final Metric DURATION = new Metric(
            "duration",
            Metric.Kind.TIME,
            "The time simulated: warm-up, window, and the wait for the window's last packets.");

    static ExperimentPlan of(Settings experiment, FabricPlan plan, Supplier<FlitFabric> equipped, Site site) {
        List<Settings> declared = experiment.get(ExperimentSchema.TRAFFICS);
        if (declared.isEmpty()) {
            throw site.reject(
                    Rule.MISSING_PROPERTY, "an experiment needs a traffic", "add `traffic Background { load = 0.1 }`");
        }
        Optional<FlitFabric> fabric = Site.attempt(equipped);
        Optional<Map<String, Workload>> traffics = plan.network().hosts() == 0
                ? Optional.empty()
                : Site.attempt(() -> traffics(declared, plan, ExperimentSchema.TRAFFICS.in(site)));
        List<Expectation> expectations = expectations(experiment, site);
        if (fabric.isEmpty() || traffics.isEmpty()) {
            throw new Rejected();
        }
        Settings properties = experiment.get(ExperimentSchema.SETTINGS);
        long start = properties.get(ExperimentSchema.WARMUP);
        Window window = new Window(
                start,
                properties
                        .find(ExperimentSchema.MEASURE)
                        .map(length -> start + length)
                        .orElse(Window.OPEN));
        int index = 0;
        for (Workload workload : traffics.get().values()) {
            workload.checkAgainst(
                    window,
                    ExperimentSchema.OF_TRAFFIC.in(
                            ExperimentSchema.TRAFFICS.in(site).at(index++)));
        }
        return new ExperimentPlan(
                fabric.get(), traffics.get(), window, properties.get(ExperimentSchema.SEED), expectations);
    }

    private static Map<String, Workload> traffics(List<Settings> declared, FabricPlan plan, Site list) {
        Map<String, Workload> traffics = new LinkedHashMap<>();
        Site.attemptAll(declared.size(), i -> {
            String name = declared.get(i).get(ExperimentSchema.NAME);
            if (traffics.containsKey(name)) {
                throw list.at(i).reject(Rule.DUPLICATE_NAME, "there is already a traffic `" + name + "`", "");
            }
            Settings settings = declared.get(i).get(ExperimentSchema.OF_TRAFFIC);
            Site site = ExperimentSchema.OF_TRAFFIC.in(list.at(i));
            traffics.put(
                    name,
                    settings.has(TraceWorkload.TRACE)
                            ? new TraceWorkload(settings, plan.network(), site)
                            : new SyntheticWorkload(settings, plan.topology(), plan.network(), site));
            return name;
        });
        return Collections.unmodifiableMap(traffics);
    }

    private static List<Expectation> expectations(Settings experiment, Site site) {
        Map<String, Metric.Kind> metrics = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(""),
                        experiment.get(ExperimentSchema.TRAFFICS).stream()
                                .map(traffic -> traffic.get(ExperimentSchema.NAME) + "."))
                .forEach(prefix ->
                        TrafficMetrics.ALL.forEach(metric -> metrics.put(prefix + metric.name(), metric.kind())));
        metrics.put(DURATION.name(), DURATION.kind());
        List<Settings> claims = experiment.get(ExperimentSchema.EXPECTATIONS);
        return Site.attemptAll(
                claims.size(),
                i -> Expectation.plan(
                        claims.get(i),
                        metrics,
                        Unit.CYCLES,
                        ExperimentSchema.EXPECTATIONS.in(site).at(i)));
    }
}
