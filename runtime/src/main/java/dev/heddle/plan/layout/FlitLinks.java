package dev.heddle.plan.layout;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.topology.WiredTopology;
import dev.heddle.topology.generator.GridTopology;
import java.util.List;

/** What a flit fabric says of its links beyond their ends: a latency for each dimension, and widths. */
public final class FlitLinks {
    private FlitLinks() {}

    /** The site is the fabric's. */
    public static Network apply(Settings properties, Topology topology, Network network, ProblemSite site) {
        List<Integer> latencies = properties.get(FabricSchema.LINKS).get(FabricSchema.LATENCY);
        ProblemSite latencySite = FabricSchema.LATENCY.in(FabricSchema.LINKS.in(FabricSchema.SETTINGS.in(site)));
        if (latencies.size() > 1) {
            if (!(topology instanceof GridTopology grid)) {
                throw latencySite.reject(
                        Rule.WRONG_TYPE,
                        "a `latency` for each dimension needs a generated mesh, torus or flattened butterfly",
                        "give one latency here, and each wired link that differs its own");
            }
            grid.lattice().requireOneEach(latencies.size(), "`latency` needs one value, or one", latencySite);
            return network.withLatencies(port -> network.statedLatency(port) != 0 || !network.joinsSwitches(port)
                    ? network.statedLatency(port)
                    : latencies.get(grid.lattice().dimensionBetween(network.switchOf(port), network.neighbour(port))));
        }
        return topology instanceof WiredTopology wired ? withWidths(wired, network, site) : network;
    }

    private static Network withWidths(WiredTopology wired, Network network, ProblemSite site) {
        Network narrowed = network.withWidths(wired.cables().stream()
                .mapToDouble(cable -> cable.get(WiredTopology.OF_CABLE)
                        .find(WiredTopology.WIDTH)
                        .orElse(1.0))
                .toArray());
        network.linkedPorts()
                .filter(port -> network.isEndpoint(port) && narrowed.width(port) < 1)
                .findFirst()
                .ifPresent(port -> {
                    throw WiredTopology.WIDTH
                            .in(WiredTopology.OF_CABLE.in(
                                    WiredTopology.CABLES.in(site).at(network.cable(port))))
                            .reject(
                                    Rule.BAD_LINK,
                                    "a host's link carries one flit per cycle, so it has no `width`",
                                    "put a switch between the host and the narrow link");
                });
        return narrowed.leastWidth() < 1 ? narrowed : network;
    }
}
