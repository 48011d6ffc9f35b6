package dev.heddle.infiniband.capacity;

import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.policy.SubnetPolicy;
import dev.heddle.infiniband.qos.PortArbitration;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.routing.opensm.OpenSmRouting;
import dev.heddle.topology.Network;
import java.util.Optional;

/**
 * An InfiniBand fabric with its qos.
 *
 * @param routes empty if the routing does not fit, which matters only to an experiment
 */
public record Subnet(
        PortHardware hardware,
        Qos qos,
        PortArbitration arbitration,
        Optional<SubnetPolicy> policy,
        Optional<SubnetRoutes> routes) {

    public Network network() {
        return hardware.network();
    }

    /** Present if the routing is {@code opensm}, and fits. */
    public Optional<OpenSmRouting> managedRouting() {
        return routes.map(SubnetRoutes::routing)
                .filter(OpenSmRouting.class::isInstance)
                .map(OpenSmRouting.class::cast);
    }
}
