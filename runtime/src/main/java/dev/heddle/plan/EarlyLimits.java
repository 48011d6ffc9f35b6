package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.infiniband.capacity.HardwareRules;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.WiredTopology;
import java.util.Optional;

/** Refuses a large random graph by its arguments, before seconds are spent on drawing it. */
final class EarlyLimits {
    private EarlyLimits() {}

    /** Returns whether that was all there is to check of the fabric itself. */
    static boolean check(NetworkSpec spec, boolean isSimulated, ProblemSite root) {
        ProblemSite site = Configuration.FABRIC.in(root);
        Settings properties = spec.fabric().get(FabricSchema.SETTINGS);
        Optional<Network> outline = properties.has(FabricSchema.TOPOLOGY)
                        && spec.fabric().get(WiredTopology.NODES).isEmpty()
                        && spec.fabric().get(WiredTopology.CABLES).isEmpty()
                ? spec.topology().outline(FabricSchema.TOPOLOGY.in(FabricSchema.SETTINGS.in(site)))
                : Optional.empty();
        if (outline.isEmpty()) {
            return false;
        }
        Optional<InfiniBandStandard> standard = properties.find(FabricSchema.STANDARD);
        standard.ifPresent(found -> HardwareRules.checkAddresses(
                outline.get(), found, FabricSchema.STANDARD.in(FabricSchema.SETTINGS.in(site))));
        if (standard.isEmpty() && isSimulated) {
            new FabricPlan(spec.name(), properties, spec.topology(), outline.get(), Optional.empty(), Optional.empty())
                    .withFlitSwitches(false, site);
        }
        return standard.isEmpty() && spec.layout().isEmpty();
    }
}
