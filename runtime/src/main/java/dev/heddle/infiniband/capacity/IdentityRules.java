package dev.heddle.infiniband.capacity;

import dev.heddle.catalog.Parameter;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.Topology;
import dev.heddle.topology.WiredTopology;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** GUIDs, LIDs and descriptions must tell the nodes of a subnet apart. */
public final class IdentityRules {
    private final NodeIdentities identities;
    private final Network network;
    private final int lmc;
    private final ProblemSite fabric;

    private IdentityRules(Topology topology, PortHardware hardware, ProblemSite fabric) {
        this.network = hardware.network();
        this.identities = new NodeIdentities(topology, network);
        this.lmc = hardware.standard().lmc();
        this.fabric = fabric;
    }

    public static void check(Topology topology, PortHardware hardware, ProblemSite fabric) {
        if (topology instanceof WiredTopology) {
            IdentityRules rules = new IdentityRules(topology, hardware, fabric);
            rules.checkDescriptions();
            ProblemSite.checkAll(List.of(rules::checkGuids, rules::checkLids));
        }
    }

    private ProblemSite site(int node, Parameter<?> property) {
        return property.in(identities.site(node, fabric));
    }

    private void checkGuids() {
        Map<Long, Integer> owners = new HashMap<>();
        ProblemSite.attemptAll(network.nodes(), node -> {
            Integer other = owners.putIfAbsent(identities.guid(node), node);
            if (other != null) {
                throw site(
                                node,
                                identities.stated(node).has(NodeIdentities.PORT_GUID)
                                        ? NodeIdentities.PORT_GUID
                                        : NodeIdentities.GUID)
                        .reject(
                                Rule.ADDRESS_CONFLICT,
                                "%s has the GUID %s, like %s"
                                        .formatted(
                                                network.name(node),
                                                NodeIdentities.format(identities.guid(node)),
                                                network.name(other)),
                                "declare each node on its own; two ports of one adapter differ in `port_guid`");
            }
            return node;
        });
    }

    private void checkLids() {
        Map<Integer, Integer> owners = new HashMap<>();
        ProblemSite.attemptAll(network.nodes(), node -> {
            identities.stated(node).find(NodeIdentities.LID).ifPresent(first -> claim(node, first, owners));
            return node;
        });
    }

    private void claim(int node, int first, Map<Integer, Integer> owners) {
        int count = identities.lidCount(node, lmc);
        if (first % count != 0) {
            throw site(node, NodeIdentities.LID)
                    .reject(
                            Rule.ADDRESS_CONFLICT,
                            "with `lmc = %d`, a host's LID is a multiple of %d, but this is %d"
                                    .formatted(lmc, count, first),
                            "");
        }
        for (int lid = first; lid < first + count; lid++) {
            Integer other = owners.putIfAbsent(lid, node);
            if (other != null) {
                throw site(node, NodeIdentities.LID)
                        .reject(
                                Rule.ADDRESS_CONFLICT,
                                "%s and %s both have the LID %d"
                                        .formatted(network.name(other), network.name(node), lid),
                                "");
            }
        }
    }

    /** One warning for each description, however many nodes have it. */
    private void checkDescriptions() {
        IntStream.range(0, network.nodes())
                .filter(node -> identities.stated(node).has(NodeIdentities.DESCRIPTION))
                .boxed()
                .collect(Collectors.groupingBy(
                        node -> identities.description(node).strip(), LinkedHashMap::new, Collectors.toList()))
                .forEach((text, nodes) -> {
                    if (nodes.size() > 1 || NodeIdentities.isFactoryDefault(text)) {
                        site(nodes.get(0), NodeIdentities.DESCRIPTION)
                                .report(
                                        Rule.UNCLEAR_DESCRIPTION,
                                        nodes.size() > 1
                                                ? nodes.size() + " nodes have this description"
                                                : "this description is the factory's",
                                        "logs and diagnostic tools name nodes by it, so set one on each device");
                    }
                });
    }
}
