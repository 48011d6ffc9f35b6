package dev.heddle.capacity;

import dev.heddle.catalog.Parameter;
import dev.heddle.infiniband.Hardware;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Identities;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.topology.Wiring;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** GUIDs, LIDs and descriptions must tell the nodes of a subnet apart. */
final class IdentityRules {
    private final Identities identities;
    private final Network network;
    private final int lmc;
    private final Site fabric;

    private IdentityRules(Topology topology, Hardware hardware, Site fabric) {
        this.network = hardware.network();
        this.identities = new Identities(topology, network);
        this.lmc = hardware.standard().lmc();
        this.fabric = fabric;
    }

    static void check(Topology topology, Hardware hardware, Site fabric) {
        if (topology instanceof Wiring) {
            IdentityRules rules = new IdentityRules(topology, hardware, fabric);
            rules.checkDescriptions();
            Site.checkAll(List.of(rules::checkGuids, rules::checkLids));
        }
    }

    private Site site(int node, Parameter<?> property) {
        return property.in(identities.site(node, fabric));
    }

    private void checkGuids() {
        Map<Long, Integer> owners = new HashMap<>();
        Site.attemptAll(network.nodes(), node -> {
            Integer other = owners.putIfAbsent(identities.guid(node), node);
            if (other != null) {
                throw site(
                                node,
                                identities.stated(node).has(Identities.PORT_GUID)
                                        ? Identities.PORT_GUID
                                        : Identities.GUID)
                        .reject(
                                Rule.ADDRESS_CONFLICT,
                                "%s has the GUID %s, like %s"
                                        .formatted(
                                                network.name(node),
                                                Identities.format(identities.guid(node)),
                                                network.name(other)),
                                "declare each node on its own; two ports of one adapter differ in `port_guid`");
            }
            return node;
        });
    }

    private void checkLids() {
        Map<Integer, Integer> owners = new HashMap<>();
        Site.attemptAll(network.nodes(), node -> {
            identities.stated(node).find(Identities.LID).ifPresent(first -> claim(node, first, owners));
            return node;
        });
    }

    private void claim(int node, int first, Map<Integer, Integer> owners) {
        int count = identities.lidCount(node, lmc);
        if (first % count != 0) {
            throw site(node, Identities.LID)
                    .reject(
                            Rule.ADDRESS_CONFLICT,
                            "with `lmc = %d`, a host's LID is a multiple of %d, but this is %d"
                                    .formatted(lmc, count, first),
                            "");
        }
        for (int lid = first; lid < first + count; lid++) {
            Integer other = owners.putIfAbsent(lid, node);
            if (other != null) {
                throw site(node, Identities.LID)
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
                .filter(node -> identities.stated(node).has(Identities.DESCRIPTION))
                .boxed()
                .collect(Collectors.groupingBy(
                        node -> identities.description(node).strip(), LinkedHashMap::new, Collectors.toList()))
                .forEach((text, nodes) -> {
                    if (nodes.size() > 1 || Identities.isFactoryDefault(text)) {
                        site(nodes.get(0), Identities.DESCRIPTION)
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
