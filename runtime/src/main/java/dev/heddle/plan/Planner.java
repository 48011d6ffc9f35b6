package dev.heddle.plan;

import dev.heddle.capacity.Subnet;
import dev.heddle.capacity.SubnetTraffic;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.Carrier;
import dev.heddle.engine.flit.FlitFabric;
import dev.heddle.fault.FaultSchema;
import dev.heddle.fault.Schedule;
import dev.heddle.metric.Window;
import dev.heddle.routing.Routing;
import dev.heddle.rule.Rejected;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.traffic.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The one way from a configuration to something that runs, for editor, CI and run alike. Sweep points that share a
 * fabric share its network and tables. Each method throws {@link Rejected} after reporting an error to the root site.
 */
public final class Planner {
    private final Findings findings = new Findings();
    private final Memo<Installation, FabricPlan> laid = new Memo<>();
    private final Memo<Routed, FlitFabric> flitFabrics = new Memo<>();
    private final Memo<Routed, Subnet> subnets = new Memo<>();
    private final Memo<Routed, Routing> searched = new Memo<>();

    private final Set<Option> options;
    private final Target target;

    /** Departures from the usual checks. */
    public enum Option {
        /** Takes too long to be done unasked. */
        EACH_LINK_FAILURE,
        /** Holds large fabrics, and what is on them, to the catalog only. */
        SKIP_LARGE_FABRICS
    }

    /** What decides a fabric's routing. */
    private record Routed(Installation installation, boolean underFaults) {
        static Routed of(Settings configuration, Optional<Schedule> schedule) {
            return new Routed(
                    Installation.of(configuration),
                    schedule.filter(Schedule::changesRoutes).isPresent());
        }
    }

    public Planner() {
        this(Set.of());
    }

    public Planner(Set<Option> options) {
        this(options, Target.NONE);
    }

    /** One that also holds fabrics and studies to the rules of a target. */
    public Planner(Set<Option> options, Target target) {
        this.options = options;
        this.target = target;
    }

    /** What is checked after a search has run here gets its finding. */
    public Findings findings() {
        return findings;
    }

    /** Applies the rules for a fabric that need no experiment, to what {@link Configuration#conformFabric} gave. */
    public Installation checkFabric(Settings stated, Site root) {
        Installation installation = Installation.of(findings.complete(stated, root));
        apply(installation, root, site -> {
            FabricPlan fabric = fabric(installation, site);
            if (options.contains(Option.EACH_LINK_FAILURE)) {
                new SingleFailures(fabric, Configuration.FABRIC.in(site)).check();
            }
            if (!installation.awaitsSearch() && target.takes(fabric)) {
                target.check(fabric, Configuration.FABRIC.in(site));
            }
        });
        return installation;
    }

    private void apply(Installation installation, Site root, Consumer<Site> rules) {
        boolean skips = options.contains(Option.SKIP_LARGE_FABRICS) && installation.isLarge();
        Findings.apply(installation, root, skips ? site -> {} : rules);
    }

    public FabricPlan fabric(Installation installation, Site root) {
        return laid.get(installation, root, own -> FabricPlan.of(installation, own));
    }

    public StudyPlan plan(Configuration configuration, Site root) {
        Settings settings = configuration.settings();
        if (settings.has(Configuration.QUEUE)) {
            return QueuePlan.of(settings.get(Configuration.QUEUE), Configuration.QUEUE.in(root));
        }
        FabricPlan fabric = fabric(Installation.of(settings), root);
        if (!settings.has(Configuration.EXPERIMENT)) {
            return LayoutPlan.of(fabric, settings.get(Configuration.LAYOUT), Configuration.LAYOUT.in(root));
        }
        requireNamed(settings, ExperimentSchema.LAYOUT, Configuration.LAYOUT, root);
        Optional<Schedule> schedule =
                Site.attempt(() -> schedule(settings, fabric, root)).flatMap(read -> read);
        ExperimentPlan plan = ExperimentPlan.of(
                settings.get(Configuration.EXPERIMENT),
                fabric,
                schedule,
                () -> route(settings, fabric, schedule, root),
                Configuration.EXPERIMENT.in(root));
        if (schedule.isEmpty() && root.hasErrors()) {
            throw new Rejected();
        }
        return plan;
    }

    private static Optional<Schedule> schedule(Settings settings, FabricPlan fabric, Site root) {
        requireNamed(settings, ExperimentSchema.FAULTS, Configuration.FAULTS, root);
        Window window = ExperimentSchema.window(settings.get(Configuration.EXPERIMENT));
        return settings.find(Configuration.FAULTS)
                .map(faults -> fabric.schedule(faults, window.end(), Configuration.FAULTS.in(root)));
    }

    /** The part that a configuration holds must be the one that its experiment names. */
    private static void requireNamed(
            Settings settings, Parameter<String> property, Parameter<Settings> part, Site root) {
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

    private Function<List<Workload>, Carrier> route(
            Settings settings, FabricPlan fabric, Optional<Schedule> schedule, Site root) {
        Site site = Configuration.FABRIC.in(root);
        if (fabric.network().hosts() == 0) {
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
            return workloads -> flits;
        }
        Subnet subnet = subnet(routed, fabric, root);
        return workloads -> traffic(settings, subnet, workloads, root).load(FabricSchema.QOS.in(site));
    }

    private Subnet subnet(Routed routed, FabricPlan fabric, Site root) {
        return subnets.get(
                routed, root, own -> fabric.routedSubnet(routed.underFaults(), Configuration.FABRIC.in(own)));
    }

    /** Applies the rules for a schedule that need no experiment, to what {@link Configuration#conformFabric} gave. */
    public Settings checkSchedule(Settings stated, Site root) {
        Settings parts = findings.complete(stated, root);
        if (!FaultSchema.namesRacks(parts.get(Configuration.FAULTS))) {
            apply(Installation.of(parts), root, site -> {
                FabricPlan fabric = fabric(Installation.of(parts), site);
                Schedule schedule = fabric.schedule(parts.get(Configuration.FAULTS), 0, Configuration.FAULTS.in(site));
                new FaultRules(schedule, fabric.medium().clock()).checkPartition();
            });
        }
        return parts;
    }

    private static SubnetTraffic traffic(Settings settings, Subnet subnet, List<Workload> workloads, Site root) {
        return new SubnetTraffic(
                subnet,
                settings.get(Configuration.EXPERIMENT).get(ExperimentSchema.TRAFFICS),
                workloads,
                ExperimentSchema.TRAFFICS.in(Configuration.EXPERIMENT.in(root)));
    }

    /** Never searches, but returns the configuration with what an earlier search has found for it. */
    public Configuration check(Configuration stated, Site root) {
        if (!stated.settings().has(Configuration.FABRIC)) {
            plan(stated, root);
            return stated;
        }
        Settings parts = findings.complete(stated.settings(), root);
        Configuration configuration = parts.equals(stated.settings())
                ? stated
                : Configuration.conform(parts.block(), path -> Path.of(path.text()), root);
        apply(Installation.of(configuration.settings()), root, site -> checkRoutes(configuration, site));
        target.check(configuration, root);
        return configuration;
    }

    /** Runs the search that a configuration awaits, unless there are errors without it. */
    public Configuration checkAndSearch(Configuration stated, Site root) {
        Search.of(stated)
                .filter(any -> Site.attempt(() -> check(stated, Site.root())).isPresent())
                .ifPresent(search -> findings.run(search, share -> {}));
        return check(stated, root);
    }

    /** Plans, and then applies the rules that walk all routes, on which the plan does not depend. */
    private void checkRoutes(Configuration configuration, Site root) {
        if (plan(configuration, root) instanceof ExperimentPlan experiment) {
            Routed routed =
                    Routed.of(configuration.settings(), experiment.controls().schedule());
            FabricPlan fabric = fabric(routed.installation(), Site.root());
            Optional<SubnetTraffic> traffic = fabric.subnet()
                    .map(any -> traffic(
                            configuration.settings(),
                            subnet(routed, fabric, Site.root()),
                            List.copyOf(experiment.traffics().values()),
                            root));
            Carrier carrier = experiment.carrier();
            traffic.ifPresent(found -> found.checkLoads(carrier));
            searched.get(
                    routed,
                    root,
                    own -> CreditLoopRule.check(
                            carrier.network(),
                            carrier.routing(),
                            traffic.isPresent(),
                            FabricPlan.routingSite(Configuration.FABRIC.in(own))));
            experiment.controls().schedule().ifPresent(schedule -> {
                FaultRules rules = new FaultRules(schedule, carrier.medium().clock());
                rules.checkPartition();
                rules.checkAgainst(experiment.window());
                rules.checkRouting(carrier.routing(), traffic.isPresent());
                traffic.map(SubnetTraffic::guarantees).ifPresent(rules::checkGuarantees);
            });
        }
    }
}
