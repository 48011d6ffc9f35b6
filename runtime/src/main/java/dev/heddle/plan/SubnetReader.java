package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.infiniband.capacity.CablingRules;
import dev.heddle.infiniband.capacity.HardwareRules;
import dev.heddle.infiniband.capacity.IdentityRules;
import dev.heddle.infiniband.capacity.LaneRules;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetRoutes;
import dev.heddle.infiniband.capacity.SubnetTables;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.policy.PolicyRules;
import dev.heddle.infiniband.policy.ServedLevels;
import dev.heddle.infiniband.policy.SubnetPolicy;
import dev.heddle.infiniband.qos.PortArbitration;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.infiniband.qos.QosReader;
import dev.heddle.plan.layout.FloorReader;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Makes the {@link Subnet} of a fabric that has a {@code standard}. */
final class SubnetReader {
    private SubnetReader() {}

    /** Applies every rule that needs no traffic. The site is the fabric's. */
    static Subnet read(Settings fabric, Topology topology, Network network, ProblemSite site) {
        Settings properties = fabric.get(FabricSchema.SETTINGS);
        ProblemSite propertiesSite = FabricSchema.SETTINGS.in(site);
        HardwareRules.checkAddresses(
                network, properties.get(FabricSchema.STANDARD), FabricSchema.STANDARD.in(propertiesSite));
        PortHardware hardware = FloorReader.hardware(fabric, network).orElseThrow();
        Optional<PortHardware> sound = ProblemSite.attempt(() -> {
            ProblemSite.checkAll(List.of(
                    () -> HardwareRules.check(hardware, site, FabricSchema.SWITCHES.in(propertiesSite)),
                    () -> IdentityRules.check(topology, properties.get(FabricSchema.HOSTS), hardware, site)));
            return hardware;
        });
        CablingRules.check(
                hardware,
                properties.find(FabricSchema.MAX_OVERSUBSCRIPTION),
                site,
                FabricSchema.MAX_OVERSUBSCRIPTION.in(propertiesSite));
        ProblemSite qosSite = FabricSchema.QOS.in(site);
        Qos qos = fabric.find(FabricSchema.QOS)
                .map(declared -> QosReader.read(declared, qosSite))
                .orElse(Qos.NONE);
        if (properties.has(FabricSchema.QOS_NAME) && qos.equals(Qos.NONE)) {
            throw FabricSchema.QOS_NAME
                    .in(propertiesSite)
                    .reject(Rule.UNKNOWN_NAME, "there is no qos `" + properties.get(FabricSchema.QOS_NAME) + "`", "");
        }
        PortArbitration arbitration = new PortArbitration(qos, sound.orElseThrow(RejectedException::new), qosSite);
        LaneRules.check(qos, fabric.find(FabricSchema.QOS), hardware, qosSite);
        RoutingAlgorithm routing = properties.get(FabricSchema.ROUTING);
        Function<ProblemSite, SubnetRoutes> fit = at -> SubnetRoutes.fit(routing, topology, hardware, qos, at);
        Subnet subnet = new Subnet(
                hardware,
                qos,
                arbitration,
                policy(fabric, topology, hardware, qos, site),
                routing.isAlwaysChecked()
                        ? Optional.of(fit.apply(FabricPlan.routingSite(site)))
                        : ProblemSite.attempt(() -> fit.apply(ProblemSite.root())));
        subnet.managedRouting().ifPresent(managed -> managed.check(FabricPlan.routingSite(site)));
        SubnetTables.ofFullSize(subnet).check(qosSite);
        return subnet;
    }

    private static Optional<SubnetPolicy> policy(
            Settings fabric, Topology topology, PortHardware hardware, Qos qos, ProblemSite site) {
        Settings properties = fabric.get(FabricSchema.SETTINGS);
        if (properties.has(FabricSchema.POLICY_NAME) && !fabric.has(FabricSchema.POLICY)) {
            throw FabricSchema.POLICY_NAME
                    .in(FabricSchema.SETTINGS.in(site))
                    .reject(
                            Rule.UNKNOWN_NAME,
                            "there is no policy `" + properties.get(FabricSchema.POLICY_NAME) + "`",
                            "");
        }
        return fabric.find(FabricSchema.POLICY).map(declared -> {
            Network network = hardware.network();
            SubnetPolicy policy = new SubnetPolicy(
                    declared,
                    ServedLevels.of(qos),
                    network,
                    new NodeIdentities(topology, network, properties.get(FabricSchema.HOSTS)),
                    FabricSchema.POLICY.in(site));
            PolicyRules.checkSelected(policy.policy(), qos, FabricSchema.QOS.in(site));
            PolicyRules.checkLinks(policy, hardware, FabricSchema.POLICY.in(site));
            return policy;
        });
    }
}
