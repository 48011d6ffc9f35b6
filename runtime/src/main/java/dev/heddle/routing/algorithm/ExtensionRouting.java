package dev.heddle.routing.algorithm;

import dev.heddle.api.extension.RoutingExtension;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.routing.ForwardingTable;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ExtensionFabricView;
import dev.heddle.topology.Network;
import java.util.Map;

/** A user's routing, made into tables. */
record ExtensionRouting(RoutingExtension extension, Map<String, Double> arguments) implements RoutingAlgorithm {
    @Override
    public Routing fit(RoutingContext context, ProblemSite site) {
        ForwardingTable empty = new ForwardingTable(context, site);
        return ExtensionLoader.call(extension, () -> fill(empty, context.network()), Rule.ROUTING_MISMATCH, site)
                .checked(site);
    }

    private ForwardingTable fill(ForwardingTable table, Network network) {
        RoutingExtension.Forwarding forwarding = extension.fit(new ExtensionFabricView(network), arguments);
        for (int host = 0; host < network.hosts(); host++) {
            int target = network.switchOfHost(host);
            for (int s = 0; s < network.switches() && target != Network.NONE; s++) {
                table.set(s, host, s == target ? network.exitPort(host) : forwarding.port(s, host));
            }
        }
        return table;
    }
}
