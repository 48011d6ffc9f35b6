package dev.heddle.dsl.exchange;

import dev.heddle.layout.Layout;
import dev.heddle.layout.Rack;
import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A fabric's links as text. Names are identifiers with an index, so none needs escaping in any of the formats. */
public final class GraphExport {
    private final FabricPlan fabric;
    private final Network network;
    private final boolean withHosts;

    public GraphExport(FabricPlan fabric, boolean withHosts) {
        this.fabric = fabric;
        this.network = fabric.network();
        this.withHosts = withHosts;
    }

    /** Graph Golf's format: a line for each link, with nodes numbered from 0. Hosts follow the switches. */
    public String edges() {
        return lines(port -> network.node(port) + " " + network.node(network.peer(port)));
    }

    /** For Graphviz, with a cluster for each rack of a layout. */
    public String dot() {
        StringBuilder text = new StringBuilder("graph \"" + fabric.name() + "\" {\n  node [shape=box]\n");
        List<Rack> racks = fabric.layout().map(Layout::racks).orElse(List.of());
        for (int rack = 0; rack < racks.size(); rack++) {
            text.append("  subgraph cluster_%1$d {\n    label=\"rack %1$d\"\n".formatted(rack));
            racks.get(rack).switches().forEach(s -> text.append(dotNodes("    ", s)));
            text.append("  }\n");
        }
        IntStream.range(0, racks.isEmpty() ? network.switches() : 0).forEach(s -> text.append(dotNodes("  ", s)));
        return text
                + lines(port ->
                        "  \"" + network.nodeName(port) + "\" -- \"" + network.nodeName(network.peer(port)) + "\"")
                + "}\n";
    }

    private String dotNodes(String indent, int switchId) {
        return indent + '"' + network.switchNames().name(switchId) + "\"\n"
                + IntStream.of(withHosts ? network.hostsOn(switchId) : new int[0])
                        .mapToObj(host -> indent + '"' + network.hostNames().name(host) + "\" [shape=ellipse]\n")
                        .collect(Collectors.joining());
    }

    /** CSV, for a fabric with a layout. Prices are exact, so that they add up to {@code cable.cost}. */
    public String cables() {
        Layout layout = fabric.layout().orElseThrow();
        Map<Integer, Integer> units = layout.units();
        IntFunction<String> end = port -> {
            int local = network.isHost(port) ? 0 : network.localPort(port);
            return layout.rackOf(port) + "," + units.get(port - local) + "," + network.nodeName(port) + ","
                    + (local + 1);
        };
        return "from_rack,from_unit,from_node,from_port,to_rack,to_unit,to_node,to_port,length,medium,price\n"
                + lines(port -> {
                    Layout.Cable cable = fabric.cable(port);
                    return String.join(
                            ",",
                            end.apply(port),
                            end.apply(network.peer(port)),
                            plain(cable.length()),
                            cable.isOptical() ? "optical" : "copper",
                            plain(cable.price()));
                });
    }

    private static String plain(double amount) {
        return BigDecimal.valueOf(Math.round(amount * 1e6), 6)
                .stripTrailingZeros()
                .toPlainString();
    }

    private String lines(IntFunction<String> ofLink) {
        IntStream hostLinks = network.linkedPorts().filter(port -> withHosts && network.isHost(port));
        return IntStream.concat(network.trunks(), hostLinks)
                .mapToObj(port -> ofLink.apply(port) + "\n")
                .collect(Collectors.joining());
    }
}
