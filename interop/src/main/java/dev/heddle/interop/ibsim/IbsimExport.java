package dev.heddle.interop.ibsim;

import dev.heddle.configuration.FabricSchema;
import dev.heddle.infiniband.link.LinkSpeed;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.interop.common.FabricExport;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a net file of ibsim 0.10, with the GUIDs and LIDs that {@code ForwardingTablesExport} uses. */
public final class IbsimExport implements FabricExport {
    private static final Map<LinkSpeed, LinkSpeed> DOWNGRADES =
            Map.of(LinkSpeed.FDR10, LinkSpeed.QDR, LinkSpeed.NDR, LinkSpeed.SDR, LinkSpeed.XDR, LinkSpeed.SDR);

    @Override
    public String fileName() {
        return "ibsim.net";
    }

    @Override
    public void check(FabricPlan fabric, ProblemSite site) {
        Network network = fabric.network();
        PortHardware hardware = fabric.subnet().orElseThrow().hardware();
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
        NodeIdentities identities = fabric.identities();
        Set<Long> switches = IntStream.range(0, network.switches())
                .mapToObj(identities::guid)
                .collect(Collectors.toSet());
        IntStream.range(network.switches(), network.nodes())
                .filter(node -> switches.contains(new IbsimNodes(fabric, identities).nodeGuid(node)))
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
        return new IbsimTemplate(fabric).netFile(fileName());
    }
}
