package dev.heddle.dsl.exchange;

import dev.heddle.configuration.FabricSchema;
import dev.heddle.infiniband.Hardware;
import dev.heddle.infiniband.Speed;
import dev.heddle.infiniband.Standard;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Identities;
import dev.heddle.topology.Network;
import dev.heddle.topology.Wiring;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a net file of ibsim 0.10, with the GUIDs and LIDs that {@link TablesExport} uses. */
public final class IbsimExport implements Export {
    private static final Map<Speed, Speed> DOWNGRADES =
            Map.of(Speed.FDR10, Speed.QDR, Speed.NDR, Speed.SDR, Speed.XDR, Speed.SDR);
    private static final int MAX_DESCRIPTION = 63;

    @Override
    public String fileName() {
        return "ibsim.net";
    }

    @Override
    public void check(FabricPlan fabric, Site site) {
        Network network = fabric.network();
        Hardware hardware = fabric.subnet().orElseThrow().hardware();
        network.linkedPorts()
                .filter(port -> DOWNGRADES.containsKey(hardware.link(port).speed()))
                .findFirst()
                .ifPresent(port -> FabricSchema.STANDARD
                        .in(FabricSchema.SETTINGS.in(site))
                        .report(
                                Rule.NOT_EXPORTED,
                                "ibsim 0.10 runs %s links, such as %s, at %s"
                                        .formatted(
                                                hardware.link(port).speed(),
                                                network.linkName(port),
                                                DOWNGRADES.get(
                                                        hardware.link(port).speed())),
                                "`heddle diff` will find them slow there"));
        Identities identities = fabric.identities();
        Set<Long> switches = IntStream.range(0, network.switches())
                .mapToObj(identities::guid)
                .collect(Collectors.toSet());
        IntStream.range(network.switches(), network.nodes())
                .filter(node -> switches.contains(new Lines(fabric, identities).nodeGuid(node)))
                .findFirst()
                .ifPresent(node -> {
                    throw identities
                            .site(node, site)
                            .reject(
                                    Rule.CANNOT_EXPORT,
                                    "ibsim makes a port's GUID by adding its number to the adapter's, which for %s would be a switch's"
                                            .formatted(network.name(node)),
                                    "leave gaps between GUIDs");
                });
    }

    @Override
    public String text(FabricPlan fabric) {
        Network network = fabric.network();
        Lines lines = new Lines(fabric, fabric.identities());
        int[] lids = lines.identities()
                .lids(fabric.subnet().orElseThrow().hardware().standard().lmc());
        Collection<List<Integer>> devices = IntStream.range(0, network.nodes())
                .boxed()
                .collect(Collectors.groupingBy(lines::nodeGuid, LinkedHashMap::new, Collectors.toList()))
                .values();
        int ports = devices.stream().mapToInt(nodes -> lines.ports(nodes) + 1).sum();
        return "# The fabric %s, written by Heddle. Start it with: ibsim -s -n -N %s -S %s -P %s -L %s %s\n"
                        .formatted(
                                fabric.name(),
                                devices.size() + 1,
                                network.switches() + 1,
                                ports + 1,
                                Identities.MAX_LID + 1,
                                fileName())
                + devices.stream().map(nodes -> lines.device(nodes, lids)).collect(Collectors.joining());
    }

    private record Lines(FabricPlan fabric, Identities identities) {
        /** ibsim adds a port's number to its adapter's GUID. It is the ports' GUIDs that tables name, so those are kept. */
        long nodeGuid(int node) {
            int host = node - fabric.network().switches();
            return identities.guid(node)
                    - (host < 0 ? 0 : identities.portNumber(fabric.network().hostPort(host)));
        }

        String name(int node) {
            return (node < fabric.network().switches() ? "\"S-" : "\"H-")
                    + Identities.format(nodeGuid(node)).substring(2) + "\"";
        }

        int ports(List<Integer> nodes) {
            return nodes.stream()
                    .flatMapToInt(node -> IntStream.concat(
                            IntStream.of(
                                    identities.stated(node).find(Wiring.PORTS).orElse(1)),
                            fabric.network().linkedPorts(node).map(identities::portNumber)))
                    .map(ports -> Math.min(ports, Standard.MAX_PORTS))
                    .max()
                    .orElseThrow();
        }

        /** A switch, or the hosts that are the ports of one adapter. */
        String device(List<Integer> nodes, int[] lids) {
            int first = nodes.get(0);
            boolean isSwitch = first < fabric.network().switches();
            String description =
                    identities.description(first).replace('"', '\'').replaceAll("[^ -~]", "?");
            return "\n%sguid=%s\n%s %s %s # \"%s\"%s\n"
                            .formatted(
                                    isSwitch ? "switch" : "ca",
                                    Identities.format(nodeGuid(first)),
                                    isSwitch ? "Switch" : "Ca",
                                    ports(nodes),
                                    name(first),
                                    description.substring(0, Math.min(MAX_DESCRIPTION, description.length())),
                                    isSwitch ? " base port 0 lid " + lids[first] + " lmc 0" : "")
                    + nodes.stream()
                            .flatMap(node -> fabric.network().linkedPorts(node).mapToObj(port -> link(port, lids)))
                            .collect(Collectors.joining());
        }

        String link(int port, int[] lids) {
            Network network = fabric.network();
            Hardware hardware = fabric.subnet().orElseThrow().hardware();
            int peer = network.peer(port);
            return "[%s] %s[%s] # %slid %s %s\n"
                    .formatted(
                            identities.portNumber(port),
                            name(network.node(peer)),
                            identities.portNumber(peer),
                            network.isHost(port)
                                    ? "lid %s lmc %s %s "
                                            .formatted(
                                                    lids[network.node(port)],
                                                    hardware.standard().lmc(),
                                                    name(network.node(peer)))
                                    : "",
                            lids[network.node(peer)],
                            hardware.link(port));
        }
    }
}
