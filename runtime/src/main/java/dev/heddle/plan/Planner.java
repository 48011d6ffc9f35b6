package dev.heddle.plan;

import dev.heddle.capacity.Subnet;
import dev.heddle.capacity.SubnetTraffic;
import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.engine.Carrier;
import dev.heddle.engine.flit.FlitFabric;
import dev.heddle.routing.Routing;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.traffic.Workload;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The one way from a configuration to something that runs, for editor, CI and run alike. Sweep points that share a
 * fabric share its network and tables. Each method throws {@link Rejected} after reporting an error to the root site.
 */
public final class Planner {
    private final Memo<Settings, FabricPlan> laid = new Memo<>();
    private final Memo<Settings, FlitFabric> flitFabrics = new Memo<>();
    private final Memo<Settings, Routing> searched = new Memo<>();

    public FabricPlan fabric(Settings fabric, Site root) {
        return laid.get(fabric, root, own -> FabricPlan.of(fabric, Configuration.FABRIC.in(own)));
    }

    public StudyPlan plan(Configuration configuration, Site root) {
        Settings settings = configuration.settings();
        if (settings.has(Configuration.QUEUE)) {
            return QueuePlan.of(settings.get(Configuration.QUEUE), Configuration.QUEUE.in(root));
        }
        FabricPlan fabric = fabric(settings.get(Configuration.FABRIC), root);
        return ExperimentPlan.of(
                settings.get(Configuration.EXPERIMENT),
                fabric,
                () -> route(settings, fabric, root),
                Configuration.EXPERIMENT.in(root));
    }

    private Function<List<Workload>, Carrier> route(Settings settings, FabricPlan fabric, Site root) {
        Site site = Configuration.FABRIC.in(root);
        if (fabric.network().hosts() == 0) {
            throw site.reject(
                    Rule.MISSING_PROPERTY,
                    "`" + fabric.name() + "` has no hosts to send traffic",
                    "declare some, such as `host node[8]`, and link them");
        }
        if (fabric.subnet().isEmpty()) {
            FlitFabric flits = flitFabrics.get(
                    settings.get(Configuration.FABRIC),
                    root,
                    own -> fabric.withFlitSwitches(Configuration.FABRIC.in(own)));
            return workloads -> flits;
        }
        Subnet subnet = fabric.routedSubnet(site);
        return workloads -> traffic(settings, subnet, workloads, root).load(FabricSchema.QOS.in(site));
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
            Settings declared = configuration.settings().get(Configuration.FABRIC);
            Optional<Subnet> subnet = fabric(declared, Site.root()).subnet();
            Carrier carrier = experiment.carrier();
            subnet.ifPresent(found -> traffic(
                            configuration.settings(),
                            found,
                            List.copyOf(experiment.traffics().values()),
                            root)
                    .checkLoads(carrier));
            searched.get(
                    declared,
                    root,
                    own -> CreditLoopRule.check(
                            carrier.network(),
                            carrier.routing(),
                            subnet.isPresent(),
                            FabricPlan.routingSite(Configuration.FABRIC.in(own))));
        }
        return configuration;
    }
}
