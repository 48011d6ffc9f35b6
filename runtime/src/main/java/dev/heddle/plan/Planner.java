package dev.heddle.plan;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.flit.PreparedFlitFabric;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.fault.FaultRules;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.fault.FaultSchema;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.plan.bandwidth.FailureRanking;
import dev.heddle.plan.job.JobPlan;
import dev.heddle.plan.job.JobRules;
import dev.heddle.plan.traffic.FlowClasses;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.CreditLoopRule;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.value.Value;
import dev.heddle.workload.traffic.Workload;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The one way from a configuration to something that runs, for editor, CI and run alike. Sweep points that share a
 * fabric share its network and tables. Each method throws {@link RejectedException} after reporting an error to the root site.
 */
public final class Planner {
    /** Only some commands or options give these. */
    private static final Set<Rule> OF_ONE_COMMAND = EnumSet.of(
            Rule.NOT_EXPORTED,
            Rule.SINGLE_POINT_OF_FAILURE,
            Rule.AWAITS_SEARCH,
            Rule.UNCHECKED,
            Rule.UNUSED_SUPPRESSION);

    private final SearchResults searchResults = new SearchResults();
    private final PlanCache<NetworkSpec, FabricPlan> laid = new PlanCache<>();
    private final PlanCache<Routed, FlitFabric> flitFabrics = new PlanCache<>();
    private final PlanCache<Routed, Subnet> subnets = new PlanCache<>();
    private final PlanCache<Routed, Routing> searched = new PlanCache<>();

    private final Map<Settings, FailureRanking> rankings = new LinkedHashMap<>();
    private final Set<Option> options;
    private final ExportTarget target;

    /** Departures from the usual checks. */
    public enum Option {
        /** Takes too long to be done unasked. */
        EACH_LINK_FAILURE,
        /** Holds large fabrics, and what is on them, to the catalog only. */
        SKIP_LARGE_FABRICS,
        /** Holds everything to the catalog only. */
        SKIP_RULES
    }

    /** What decides a fabric's routing. */
    private record Routed(NetworkSpec spec, boolean underFaults) {
        static Routed of(Settings configuration, Optional<FaultSchedule> schedule) {
            return new Routed(
                    NetworkSpec.of(configuration),
                    schedule.filter(FaultSchedule::changesRoutes).isPresent());
        }
    }

    public Planner() {
        this(Set.of());
    }

    public Planner(Set<Option> options) {
        this(options, ExportTarget.NONE);
    }

    /** One that also holds fabrics and studies to the rules of a target. */
    public Planner(Set<Option> options, ExportTarget target) {
        this.options = options;
        this.target = target;
    }

    /** What is checked after a search has run here gets its finding. */
    public SearchResults searchResults() {
        return searchResults;
    }

    /** Of the fabrics checked so far, with {@link Option#EACH_LINK_FAILURE}. */
    public List<FailureRanking> failureRankings() {
        return List.copyOf(rankings.values());
    }

    /** Applies the rules for a fabric that need no experiment, to what {@link Configuration#conformFabric} gave. */
    public NetworkSpec checkFabric(Settings stated, ProblemSite root) {
        NetworkSpec spec = NetworkSpec.of(searchResults.complete(stated, root));
        apply(spec, root, site -> {
            if (EarlyLimits.check(spec, false, site)
                    && !options.contains(Option.EACH_LINK_FAILURE)
                    && target.equals(ExportTarget.NONE)) {
                return;
            }
            FabricPlan fabric = fabric(spec, site);
            tryEachFailure(spec, List.of(), site);
            if (!spec.awaitsSearch() && target.takes(fabric)) {
                target.check(fabric, Configuration.FABRIC.in(site));
            }
        });
        return spec;
    }

    /** Once for each form that a fabric takes. */
    private void tryEachFailure(NetworkSpec spec, List<Value.Field> params, ProblemSite root) {
        if (options.contains(Option.EACH_LINK_FAILURE) && !rankings.containsKey(spec.fabric())) {
            rankings.put(
                    spec.fabric(),
                    new SingleLinkFailures(fabric(spec, root), Configuration.FABRIC.in(root)).check(params));
        }
    }

    private void apply(NetworkSpec spec, ProblemSite root, Consumer<ProblemSite> rules) {
        boolean skips =
                options.contains(Option.SKIP_RULES) || (options.contains(Option.SKIP_LARGE_FABRICS) && spec.isLarge());
        SearchResults.apply(spec, root, skips ? site -> {} : rules);
    }

    public FabricPlan fabric(NetworkSpec spec, ProblemSite root) {
        return laid.get(spec, root, own -> FabricPlan.of(spec, own));
    }

    public StudyPlan plan(Configuration configuration, ProblemSite root) {
        Settings settings = configuration.settings();
        if (settings.has(Configuration.QUEUE)) {
            return QueuePlan.of(settings.get(Configuration.QUEUE), Configuration.QUEUE.in(root));
        }
        EarlyLimits.check(NetworkSpec.of(settings), settings.has(Configuration.EXPERIMENT), root);
        FabricPlan fabric = fabric(NetworkSpec.of(settings), root);
        if (!settings.has(Configuration.EXPERIMENT)) {
            return LayoutPlan.of(fabric, settings.get(Configuration.LAYOUT), Configuration.LAYOUT.in(root));
        }
        requireNamed(settings, ExperimentSchema.LAYOUT, Configuration.LAYOUT, root);
        fabric.layout()
                .ifPresent(layout -> ReplacedLengthRule.check(
                        settings.get(Configuration.FABRIC), layout, Configuration.FABRIC.in(root)));
        Optional<FaultSchedule> schedule =
                ProblemSite.attempt(() -> schedule(settings, fabric, root)).flatMap(read -> read);
        ExperimentPlan plan = ExperimentPlan.of(
                settings.get(Configuration.EXPERIMENT),
                fabric,
                schedule,
                () -> route(settings, fabric, schedule, root),
                Configuration.EXPERIMENT.in(root));
        if (schedule.isEmpty() && root.hasErrors()) {
            throw new RejectedException();
        }
        return plan;
    }

    /** Of a configuration that has been planned. */
    public Map<String, String> autoChoices(Configuration configuration, StudyPlan plan) {
        return NetworkSpec.of(configuration)
                .map(spec -> AutoChoices.of(fabric(spec, ProblemSite.root()), plan))
                .orElse(Map.of());
    }

    private static Optional<FaultSchedule> schedule(Settings settings, FabricPlan fabric, ProblemSite root) {
        requireNamed(settings, ExperimentSchema.FAULTS, Configuration.FAULTS, root);
        MeasurementWindow window = ExperimentSchema.window(settings.get(Configuration.EXPERIMENT));
        return settings.find(Configuration.FAULTS)
                .map(faults -> fabric.schedule(faults, window.end(), Configuration.FAULTS.in(root)));
    }

    /** The part that a configuration holds must be the one that its experiment names. */
    private static void requireNamed(
            Settings settings, Parameter<String> property, Parameter<Settings> part, ProblemSite root) {
        String named = settings.get(Configuration.EXPERIMENT)
                .get(StudySchema.SETTINGS)
                .find(property)
                .orElse(ExperimentSchema.NONE);
        if (!named.equals(
                settings.find(part).map(held -> held.get(StudySchema.NAME)).orElse(ExperimentSchema.NONE))) {
            throw property.in(StudySchema.SETTINGS.in(Configuration.EXPERIMENT.in(root)))
                    .reject(
                            Rule.UNKNOWN_NAME,
                            "the experiment's `%s` is `%s`, which is not the configuration's"
                                    .formatted(property.name(), named),
                            "");
        }
    }

    private BiFunction<List<Workload>, JobPlan, PreparedFabric> route(
            Settings settings, FabricPlan fabric, Optional<FaultSchedule> schedule, ProblemSite root) {
        ProblemSite site = Configuration.FABRIC.in(root);
        if (fabric.network().endpoints() == 0) {
            throw site.reject(
                    Rule.MISSING_PROPERTY,
                    "`" + fabric.name() + "` has no hosts to send traffic",
                    "declare some, such as `host node[8]`, and link them");
        }
        Routed routed = Routed.of(settings, schedule);
        if (fabric.subnet().isEmpty()) {
            FlitFabric flits = flitFabrics.get(
                    routed, root, own -> fabric.withFlitSwitches(routed.underFaults(), Configuration.FABRIC.in(own)));
            schedule.ifPresent(faults -> flits.checkSize(faults, Configuration.FAULTS.in(root)));
            return (workloads, jobs) -> new PreparedFlitFabric(
                    new FlowClasses(flits, fabric.properties().get(FabricSchema.ROUTING), fabric.flitContext())
                            .apply(
                                    settings.get(Configuration.EXPERIMENT),
                                    schedule.isPresent(),
                                    Configuration.EXPERIMENT.in(root)));
        }
        Subnet subnet = subnet(routed, fabric, root);
        return (workloads, jobs) ->
                traffic(settings, subnet, workloads, jobs, root).load(FabricSchema.QOS.in(site));
    }

    private Subnet subnet(Routed routed, FabricPlan fabric, ProblemSite root) {
        return subnets.get(
                routed, root, own -> fabric.routedSubnet(routed.underFaults(), Configuration.FABRIC.in(own)));
    }

    /** Applies the rules for a schedule that need no experiment, to what {@link Configuration#conformFabric} gave. */
    public Settings checkSchedule(Settings stated, ProblemSite root) {
        Settings parts = searchResults.complete(stated, root);
        if (!FaultSchema.namesRacks(parts.get(Configuration.FAULTS))) {
            apply(NetworkSpec.of(parts), root, site -> {
                FabricPlan fabric = fabric(NetworkSpec.of(parts), site);
                FaultSchedule schedule =
                        fabric.schedule(parts.get(Configuration.FAULTS), 0, Configuration.FAULTS.in(site));
                new FaultRules(schedule, fabric.sourceContext().clock()).checkPartition();
            });
        }
        return parts;
    }

    private static SubnetTraffic traffic(
            Settings settings, Subnet subnet, List<Workload> workloads, JobPlan jobs, ProblemSite root) {
        return new SubnetTraffic(
                subnet,
                settings.get(Configuration.EXPERIMENT),
                workloads,
                jobs.all(),
                Configuration.EXPERIMENT.in(root));
    }

    /** Never searches, but returns the configuration with what an earlier search has found for it. */
    public Configuration check(Configuration stated, ProblemSite root) {
        if (!stated.settings().has(Configuration.FABRIC)) {
            plan(stated, root);
            return stated;
        }
        Settings parts = searchResults.complete(stated.settings(), root);
        Configuration configuration = parts.equals(stated.settings())
                ? stated
                : Configuration.conform(parts.block(), path -> Path.of(path.text()), root);
        NetworkSpec spec = NetworkSpec.of(configuration.settings());
        apply(spec, root, site -> {
            checkRoutes(configuration, site);
            tryEachFailure(spec, configuration.params(), site);
        });
        target.check(configuration, root);
        return configuration;
    }

    /** Runs the search that a configuration awaits, unless there are errors without it. */
    public Configuration checkAndSearch(Configuration stated, ProblemSite root) {
        DesignSearch.of(stated)
                .filter(any -> ProblemSite.attempt(() -> check(stated, ProblemSite.root()))
                        .isPresent())
                .ifPresent(search -> searchResults.run(search, share -> {}));
        return check(stated, root);
    }

    /** Plans, and then applies the rules that walk all routes, on which the plan does not depend. */
    private void checkRoutes(Configuration configuration, ProblemSite root) {
        if (plan(configuration, root) instanceof ExperimentPlan experiment) {
            Routed routed =
                    Routed.of(configuration.settings(), experiment.controls().schedule());
            FabricPlan fabric = fabric(routed.spec(), ProblemSite.root());
            Optional<SubnetTraffic> traffic = fabric.subnet()
                    .map(any -> traffic(
                            configuration.settings(),
                            subnet(routed, fabric, ProblemSite.root()),
                            List.copyOf(experiment.traffics().values()),
                            experiment.jobs(),
                            root));
            PreparedFabric preparedFabric = experiment.preparedFabric();
            traffic.ifPresent(found -> found.checkLoads(preparedFabric));
            new JobRules(experiment.jobs(), Configuration.EXPERIMENT.in(root))
                    .check(experiment.window(), experiment.traffics().values());
            searched.get(
                    routed,
                    root,
                    own -> CreditLoopRule.check(
                            preparedFabric.network(),
                            preparedFabric.routing(),
                            traffic.isPresent(),
                            FabricPlan.routingSite(Configuration.FABRIC.in(own))));
            experiment.controls().schedule().ifPresent(schedule -> {
                FaultRules rules =
                        new FaultRules(schedule, preparedFabric.sourceContext().clock());
                rules.checkPartition();
                rules.checkAgainst(experiment.window());
                rules.checkRouting(preparedFabric.routing(), traffic.isPresent());
                traffic.map(SubnetTraffic::guarantees).ifPresent(rules::checkGuarantees);
            });
        }
    }

    /** After a model's fabrics and studies have been checked: the rules of which no finding can have been missed. */
    public Predicate<Rule> appliedInFull(List<NetworkSpec> fabrics, List<Configuration> studies) {
        List<NetworkSpec> all = Stream.concat(
                        fabrics.stream(), studies.stream().flatMap(study -> NetworkSpec.of(study).stream()))
                .toList();
        boolean skipped = options.contains(Option.SKIP_RULES)
                || (options.contains(Option.SKIP_LARGE_FABRICS) && all.stream().anyMatch(NetworkSpec::isLarge));
        boolean followedRoutes = all.stream().noneMatch(NetworkSpec::awaitsSearch)
                && studies.stream().anyMatch(study -> study.settings().has(Configuration.EXPERIMENT));
        return rule -> !skipped
                && !OF_ONE_COMMAND.contains(rule)
                && (followedRoutes || !SearchResults.OF_LINKS.contains(rule));
    }

    /** Whether a warning bears on what the fabrics are planned for. */
    public boolean isConcernedBy(Rule warning) {
        return target.isConcernedBy(warning);
    }
}
