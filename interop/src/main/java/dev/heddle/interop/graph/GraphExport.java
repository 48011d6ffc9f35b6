package dev.heddle.interop.graph;

import dev.heddle.layout.RackLayout;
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
        return lines(port -> vertex(port) + " " + vertex(network.peer(port)));
    }

    private int vertex(int port) {
        return network.isEndpoint(port)
                ? network.switches() + network.hostOf(port - network.switchPorts())
                : network.switchOf(port);
    }

    /** For Graphviz, with a cluster for each rack of a layout. */
    public String dot() {
        return GraphTemplates.dot(
                fabric.name(),
                network,
                fabric.layout().map(RackLayout::racks).orElse(List.of()),
                links().toArray(),
                withHosts);
    }

    /** CSV, for a fabric with a layout. Prices are exact, so that they add up to {@code cable.cost}. */
    public String cables() {
        RackLayout layout = fabric.layout().orElseThrow();
        Map<Integer, Integer> units = layout.units();
        IntFunction<String> end = port -> {
            int local = network.isEndpoint(port) ? 0 : network.localPort(port);
            return layout.rackOf(port) + "," + units.get(port - local) + "," + network.ownerName(port) + ","
                    + network.portNumber(port);
        };
        return "from_rack,from_unit,from_node,from_port,to_rack,to_unit,to_node,to_port,length,medium,price\n"
                + lines(port -> {
                    RackLayout.Cable cable = fabric.cable(port);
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

    /** One port of each. */
    private IntStream links() {
        return IntStream.concat(
                network.interSwitchLinks(),
                network.linkedPorts().filter(port -> withHosts && network.isEndpoint(port)));
    }

    private String lines(IntFunction<String> ofLink) {
        return links().mapToObj(port -> ofLink.apply(port) + "\n").collect(Collectors.joining());
    }
}
