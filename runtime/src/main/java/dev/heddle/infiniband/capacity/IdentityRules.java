package dev.heddle.infiniband.capacity;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.rule.Plural;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.DescriptionTemplate;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.Topology;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Value;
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

    private IdentityRules(NodeIdentities identities, PortHardware hardware, ProblemSite fabric) {
        this.network = hardware.network();
        this.identities = identities;
        this.lmc = hardware.standard().lmc();
        this.fabric = fabric;
    }

    /** The settings are the fabric's {@code hosts} block. */
    public static void check(Topology topology, Settings hosts, PortHardware hardware, ProblemSite fabric) {
        if (topology instanceof WiredTopology || hosts.has(NodeIdentities.DESCRIPTION)) {
            IdentityRules rules =
                    new IdentityRules(new NodeIdentities(topology, hardware.network(), hosts), hardware, fabric);
            rules.checkLists();
            ProblemSite.checkAll(List.of(rules::checkDescriptions, rules::checkGuids, rules::checkLids));
        }
    }

    private void checkLists() {
        ProblemSite.attemptAll(network.hosts(), host -> {
            int node = network.switches() + network.firstEndpoint(host);
            int endpoints = network.endpointNames().count(host);
            for (Parameter<Value> property : NodeIdentities.OF_ENDPOINTS) {
                if (identities.declared(node).find(property).orElse(null) instanceof Value.Sequence list
                        && list.elements().size() != endpoints) {
                    throw site(node, property)
                            .reject(
                                    Rule.OUT_OF_RANGE,
                                    "%s has %s, but this list has %s"
                                            .formatted(
                                                    network.hostNames().name(host),
                                                    Plural.of(endpoints, "endpoint"),
                                                    Plural.of(list.elements().size(), "value")),
                                    "give one for each port that has a link, in the order of the ports");
                }
            }
            return host;
        });
    }

    private ProblemSite site(int node, Parameter<?> property) {
        return property.in(
                identities.declared(node).has(property) || !property.equals(NodeIdentities.DESCRIPTION)
                        ? identities.site(node, fabric)
                        : fabric.at("settings").at("hosts"));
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
                                identities.isOneOfSeveral(node)
                                        ? "give a list with a GUID for each endpoint; two ports of one adapter differ in `port_guid`"
                                        : "declare each node on its own; two ports of one adapter differ in `port_guid`");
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
                .forEach(this::checkDescription);
    }

    /** The ports of one adapter share a description, so only different owners count. */
    private void checkDescription(String text, List<Integer> nodes) {
        ProblemSite site = site(nodes.get(0), NodeIdentities.DESCRIPTION);
        if (text.codePointCount(0, text.length()) > DescriptionTemplate.MAX_LENGTH) {
            throw site.reject(
                    Rule.OUT_OF_RANGE,
                    "%s would be described as \"%s\", which is over %d characters"
                            .formatted(network.name(nodes.get(0)), text, DescriptionTemplate.MAX_LENGTH),
                    "");
        }
        long owners = nodes.stream()
                .map(node -> node < network.switches()
                        ? node
                        : network.switches() + network.hostOf(node - network.switches()))
                .distinct()
                .count();
        boolean isFactoryDefault = NodeIdentities.isFactoryDefault(text);
        if (owners > 1 || isFactoryDefault) {
            site.report(
                    Rule.UNCLEAR_DESCRIPTION,
                    owners > 1 ? nodes.size() + " nodes have this description" : "this description is the factory's",
                    "logs and diagnostic tools name nodes by it, so "
                            + (isFactoryDefault || !network.name(nodes.get(0)).contains("[")
                                    ? "set one on each device"
                                    : "put the array's indices into it, as in \"node-{i+1:02}\""));
        }
    }
}
