package dev.heddle.plan;

import dev.heddle.capacity.Subnet;
import dev.heddle.capacity.SubnetTraffic;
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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The one way from a configuration to something that runs, for editor, CI and run alike. Sweep points that share a
 * fabric share its network and tables. Each method throws {@link Rejected} after reporting an error to the root site.
 */
public final class Planner {
    private final Memo<Settings, FabricPlan> laid = new Memo<>();
    private final Memo<Routed, FlitFabric> flitFabrics = new Memo<>();
    private final Memo<Routed, Subnet> subnets = new Memo<>();
    private final Memo<Routed, Routing> searched = new Memo<>();

    private final Set<Extra> extras;

    /** Work that takes too long to be done unasked. */
    public enum Extra {
        EACH_LINK_FAILURE
    }

    /** What decides a fabric's routing. */
    private record Routed(Settings fabric, boolean underFaults) {
        static Routed of(Settings configuration, Optional<Schedule> schedule) {
            return new Routed(
                    configuration.get(Configuration.FABRIC),
                    schedule.filter(Schedule::changesRoutes).isPresent());
        }
    }

    public Planner() {
        this(Set.of());
    }

    public Planner(Set<Extra> extras) {
        this.extras = extras;
    }

    /** Applies the rules for a fabric that need no experiment, to what {@link Configuration#conformFabric} gave. */
    public FabricPlan checkFabric(Settings parts, Site root) {
        FabricPlan fabric = fabric(parts.get(Configuration.FABRIC), root);
        if (extras.contains(Extra.EACH_LINK_FAILURE)) {
            new SingleFailures(fabric, Configuration.FABRIC.in(root)).check();
        }
        return fabric;
    }

    public FabricPlan fabric(Settings fabric, Site root) {
        return laid.get(fabric, root, own -> FabricPlan.of(fabric, Configuration.FABRIC.in(own)));
    }

    public StudyPlan plan(Configuration configuration, Site root) {
        Settings settings = configuration.settings();
        if (settings.has(Configuration.QUEUE)) {
            return QueuePlan.of(settings.get(Configuration.QUEUE), Configuration.QUEUE.in(root));
        }
        FabricPlan fabric = fabric(settings.get(Configuration.FABRIC), root);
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
        Settings experiment = settings.get(Configuration.EXPERIMENT);
        String named = experiment
                .get(StudySchema.SETTINGS)
                .find(ExperimentSchema.FAULTS)
                .orElse(ExperimentSchema.NO_FAULTS);
        Optional<Settings> declared = settings.find(Configuration.FAULTS);
        if (!named.equals(declared.map(faults -> faults.get(FaultSchema.NAME)).orElse(ExperimentSchema.NO_FAULTS))) {
            throw ExperimentSchema.FAULTS
                    .in(StudySchema.SETTINGS.in(Configuration.EXPERIMENT.in(root)))
                    .reject(
                            Rule.UNKNOWN_NAME,
                            "the experiment's `faults` is `" + named + "`, which is not the configuration's",
                            "");
        }
        Window window = ExperimentSchema.window(experiment);
        return declared.map(faults -> fabric.schedule(faults, window.end(), Configuration.FAULTS.in(root)));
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
    public Schedule checkSchedule(Settings parts, Site root) {
        FabricPlan fabric = fabric(parts.get(Configuration.FABRIC), root);
        Schedule schedule = fabric.schedule(parts.get(Configuration.FAULTS), 0, Configuration.FAULTS.in(root));
        new FaultRules(schedule, fabric.medium().clock()).checkPartition();
        return schedule;
    }

    private static SubnetTraffic traffic(Settings settings, Subnet subnet, List<Workload> workloads, Site root) {
        return new SubnetTraffic(
                subnet,
                settings.get(Configuration.EXPERIMENT).get(ExperimentSchema.TRAFFICS),
                workloads,
                ExperimentSchema.TRAFFICS.in(Configuration.EXPERIMENT.in(root)));
    }

    /** Plans, and then applies the rules that walk all routes, on which the plan does not depend. Returns its argument. */
    public Configuration check(Configuration configuration, Site root) {
        if (plan(configuration, root) instanceof ExperimentPlan experiment) {
            Routed routed =
                    Routed.of(configuration.settings(), experiment.controls().schedule());
            FabricPlan fabric = fabric(routed.fabric(), Site.root());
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
        return configuration;
    }
}
