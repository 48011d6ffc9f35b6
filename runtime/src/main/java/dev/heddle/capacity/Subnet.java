package dev.heddle.capacity;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.infiniband.Hardware;
import dev.heddle.qos.Arbitration;
import dev.heddle.qos.Qos;
import dev.heddle.qos.QosReader;
import dev.heddle.rule.Rejected;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.topology.Wiring;
import java.util.List;
import java.util.Optional;

/**
 * An InfiniBand fabric with its qos.
 *
 * @param routes empty if the routing does not fit, which matters only to an experiment
 */
public record Subnet(Hardware hardware, Qos qos, Arbitration arbitration, Optional<Routes> routes) {
    /** Applies every rule that needs no traffic. The site is the fabric's. */
    public static Subnet of(Settings fabric, Topology topology, Network network, Site site) {
        Settings properties = fabric.get(FabricSchema.SETTINGS);
        Hardware hardware = new Hardware(
                properties.get(FabricSchema.STANDARD),
                network,
                new Wiring(fabric.get(Wiring.NODES), fabric.get(Wiring.CABLES)),
                new Hardware.Defaults(
                        properties.get(FabricSchema.SWITCHES),
                        properties.get(FabricSchema.HOSTS),
                        properties.get(FabricSchema.LINKS)));
        Optional<Hardware> sound = Site.attempt(() -> {
            Site.checkAll(List.of(
                    () -> HardwareRules.check(hardware, site), () -> IdentityRules.check(topology, hardware, site)));
            return hardware;
        });
        CablingRules.check(hardware, properties.find(FabricSchema.MAX_OVERSUBSCRIPTION), site);
        Site qosSite = FabricSchema.QOS.in(site);
        Qos qos = fabric.find(FabricSchema.QOS)
                .map(declared -> QosReader.read(declared, qosSite))
                .orElse(Qos.NONE);
        if (properties.has(FabricSchema.QOS_NAME) && qos.equals(Qos.NONE)) {
            throw FabricSchema.QOS_NAME
                    .in(FabricSchema.SETTINGS.in(site))
                    .reject(Rule.UNKNOWN_NAME, "there is no qos `" + properties.get(FabricSchema.QOS_NAME) + "`", "");
        }
        Arbitration arbitration = new Arbitration(qos, sound.orElseThrow(Rejected::new), qosSite);
        LaneRules.check(qos, fabric.find(FabricSchema.QOS), hardware, qosSite);
        Subnet subnet = new Subnet(
                hardware,
                qos,
                arbitration,
                Site.attempt(
                        () -> Routes.fit(properties.get(FabricSchema.ROUTING), topology, hardware, qos, Site.root())));
        Provision.ofFullSize(subnet).check(qosSite);
        return subnet;
    }

    public Network network() {
        return hardware.network();
    }
}
