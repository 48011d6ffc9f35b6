package dev.heddle.interop.ibsim;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.WiredTopology;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A fabric's nodes as ibsim knows them. The endpoints that are ports of one adapter are one device there. */
record IbsimNodes(FabricPlan fabric, NodeIdentities identities) {
    private static final int MAX_DESCRIPTION = 63;

    /** Each is a switch, or the endpoints of one adapter. */
    List<List<Integer>> devices() {
        return List.copyOf(IntStream.range(0, fabric.network().nodes())
                .boxed()
                .collect(Collectors.groupingBy(this::nodeGuid, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    /** ibsim adds a port's number to its adapter's GUID. It is the ports' GUIDs that tables name, so those are kept. */
    long nodeGuid(int node) {
        int endpoint = node - fabric.network().switches();
        return identities.guid(node)
                - (endpoint < 0 ? 0 : identities.portNumber(fabric.network().endpointPort(endpoint)));
    }

    String name(int node) {
        return (node < fabric.network().switches() ? "\"S-" : "\"H-")
                + NodeIdentities.format(nodeGuid(node)).substring(2) + "\"";
    }

    int ports(List<Integer> nodes) {
        return nodes.stream()
                .flatMapToInt(node -> IntStream.concat(
                        IntStream.of(identities
                                .stated(node)
                                .find(WiredTopology.PORTS)
                                .filter(any -> !identities.isOneOfSeveral(node))
                                .orElse(1)),
                        fabric.network().linkedPorts(node).map(identities::portNumber)))
                .map(ports -> Math.min(ports, InfiniBandStandard.MAX_PORTS))
                .max()
                .orElseThrow();
    }

    /** In the characters and the length that ibsim takes. */
    String description(int node) {
        String plain = identities.description(node).replace('"', '\'').replaceAll("[^ -~]", "?");
        return plain.substring(0, Math.min(MAX_DESCRIPTION, plain.length()));
    }
}
