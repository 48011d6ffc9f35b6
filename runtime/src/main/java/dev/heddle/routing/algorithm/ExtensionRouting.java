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
import java.util.stream.IntStream;

/** A user's routing, made into tables. */
record ExtensionRouting(RoutingExtension extension, Map<String, Double> arguments) implements RoutingAlgorithm {
    @Override
    public Routing fit(RoutingContext context, ProblemSite site) {
        ForwardingTable empty = new ForwardingTable(context, site);
        return ExtensionLoader.call(extension, () -> fill(empty, context.network()), Rule.ROUTING_MISMATCH, site)
                .checked(site);
    }

    /** Asks a second time, in the opposite order: the check, each thread and each resumed run must get the same routes. */
    private ForwardingTable fill(ForwardingTable table, Network network) {
        int[] linked = IntStream.range(0, network.endpoints())
                .filter(endpoint -> network.switchOfEndpoint(endpoint) != Network.NONE)
                .toArray();
        RoutingExtension.Forwarding first = extension.fit(new ExtensionFabricView(network), arguments);
        for (int endpoint : linked) {
            for (int s = 0; s < network.switches(); s++) {
                table.set(
                        s,
                        endpoint,
                        s == network.switchOfEndpoint(endpoint) ? network.exitPort(endpoint) : first.port(s, endpoint));
            }
        }
        RoutingExtension.Forwarding second = extension.fit(new ExtensionFabricView(network), arguments);
        for (int i = linked.length - 1; i >= 0; i--) {
            for (int s = network.switches() - 1; s >= 0; s--) {
                if (s != network.switchOfEndpoint(linked[i])) {
                    requireSame(table, network, s, linked[i], second.port(s, linked[i]));
                }
            }
        }
        return table;
    }

    private static void requireSame(ForwardingTable table, Network network, int switchId, int endpoint, int port) {
        int before = table.get(switchId, endpoint);
        table.set(switchId, endpoint, port);
        if (table.get(switchId, endpoint) != before) {
            throw new ExtensionLoader.Unrepeatable("%s sends packets for %s by port %d, and then by port %d"
                    .formatted(network.name(switchId), network.endpointNames().name(endpoint), before, port));
        }
    }
}
