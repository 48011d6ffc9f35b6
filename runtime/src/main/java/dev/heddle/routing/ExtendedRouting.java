package dev.heddle.routing;

import dev.heddle.api.extension.RoutingExtension;
import dev.heddle.catalog.Extensions;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Network;
import dev.heddle.topology.NetworkView;
import java.util.Map;

/** A user's routing, made into tables. */
record ExtendedRouting(RoutingExtension extension, Map<String, Double> arguments) implements RoutingAlgorithm {
    @Override
    public Routing fit(Terrain terrain, Site site) {
        ForwardingTable empty = new ForwardingTable(terrain, site);
        return Extensions.call(extension, () -> fill(empty, terrain.network()), Rule.ROUTING_MISMATCH, site)
                .checked(site);
    }

    private ForwardingTable fill(ForwardingTable table, Network network) {
        RoutingExtension.Forwarding forwarding = extension.fit(new NetworkView(network), arguments);
        for (int host = 0; host < network.hosts(); host++) {
            int target = network.switchOfHost(host);
            for (int s = 0; s < network.switches() && target != Network.NONE; s++) {
                table.set(s, host, s == target ? network.exitPort(host) : forwarding.port(s, host));
            }
        }
        return table;
    }
}
