package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.engine.flit.FlitFabric;
import dev.heddle.rule.Site;

/**
 * The one way from a configuration to something that runs, for editor, CI and run alike. Sweep points that share a
 * fabric share its network and tables. Each method throws {@link Rejected} after reporting an error to the root site.
 */
public final class Planner {
    private final Memo<Settings, FabricPlan> laid = new Memo<>();
    private final Memo<Settings, FlitFabric> equipped = new Memo<>();
    private final Memo<Settings, Boolean> searched = new Memo<>();

    public FabricPlan fabric(Settings fabric, Site root) {
        return laid.get(fabric, root, own -> FabricPlan.of(fabric, Configuration.FABRIC.in(own)));
    }

    public ExperimentPlan plan(Configuration configuration, Site root) {
        Settings fabric = configuration.settings().get(Configuration.FABRIC);
        FabricPlan plan = fabric(fabric, root);
        return ExperimentPlan.of(
                configuration.settings().get(Configuration.EXPERIMENT),
                plan,
                () -> equipped.get(fabric, root, own -> plan.equip(Configuration.FABRIC.in(own))),
                Configuration.EXPERIMENT.in(root));
    }

    /** Plans, and then applies the costly rules that a run does not depend on. Returns its argument. */
    public Configuration check(Configuration configuration, Site root) {
        FlitFabric fabric = plan(configuration, root).fabric();
        searched.get(configuration.settings().get(Configuration.FABRIC), root, own -> {
            CreditLoopRule.check(
                    fabric.network(), fabric.routing(), FabricPlan.routingSite(Configuration.FABRIC.in(own)));
            return true;
        });
        return configuration;
    }
}
