package dev.heddle.interop.opensm;

import dev.heddle.interop.common.FabricExport;
import dev.heddle.plan.FabricPlan;
import dev.heddle.routing.analysis.RoutingAsTables;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes forwarding tables as OpenSM dumps them, for its {@code file} engine. */
public final class ForwardingTablesExport implements FabricExport {
    private static final int MAX_ROWS = 1 << 24;

    @Override
    public String fileName() {
        return "opensm-lfts.dump";
    }

    @Override
    public void check(FabricPlan fabric, ProblemSite site) {
        Network network = fabric.network();
        Network.checkLimit(
                "rows of forwarding tables",
                (double) network.switches() * ((network.endpoints() << lmc(fabric)) + network.switches()),
                MAX_ROWS,
                site);
        new RoutingAsTables(network, fabric.checkedRouting(site), FabricPlan.routingSite(site));
    }

    private static int lmc(FabricPlan fabric) {
        return fabric.subnet().orElseThrow().hardware().standard().lmc();
    }

    /** Each row names its port's GUID, by which OpenSM translates the LID to the live one. */
    @Override
    public String text(FabricPlan fabric) {
        Network network = fabric.network();
        NodeIdentities identities = fabric.identities();
        RoutingAsTables tables =
                new RoutingAsTables(network, fabric.checkedRouting(ProblemSite.root()), ProblemSite.root());
        int[] lids = identities.lids(lmc(fabric));
        SortedMap<Integer, Integer> nodeOfLid = new TreeMap<>();
        IntStream.range(0, lids.length)
                .forEach(node -> IntStream.range(0, identities.lidCount(node, lmc(fabric)))
                        .forEach(i -> nodeOfLid.put(lids[node] + i, node)));
        String[] comments = IntStream.range(0, lids.length)
                .mapToObj(node -> " # %s portguid %s: '%s'\n"
                        .formatted(
                                node < network.switches() ? "Switch" : "Channel Adapter",
                                NodeIdentities.format(identities.guid(node)),
                                network.name(node)))
                .toArray(String[]::new);
        StringBuilder text = new StringBuilder();
        for (int s = 0; s < network.switches(); s++) {
            text.append("Unicast lids [0-%s] of switch Lid %s guid %s ('%s'):\n"
                    .formatted(
                            nodeOfLid.lastKey(), lids[s], NodeIdentities.format(identities.guid(s)), network.name(s)));
            for (Map.Entry<Integer, Integer> row : nodeOfLid.entrySet()) {
                int port = tables.port(s, row.getValue());
                if (port != Network.NONE) {
                    text.append("0x")
                            .append(HexFormat.of().toHexDigits(row.getKey().shortValue()))
                            .append(' ')
                            .append(Integer.toString(1000 + port).substring(1))
                            .append(comments[row.getValue()]);
                }
            }
            text.append(nodeOfLid.lastKey()).append(" lids dumped\n");
        }
        return text.toString();
    }

    @Override
    public boolean isConcernedBy(Rule warning) {
        return EnumSet.of(Rule.PARTITION, Rule.MISSING_ROUTE, Rule.UNBALANCED_ROUTES, Rule.CREDIT_LOOP, Rule.UNCHECKED)
                .contains(warning);
    }
}
