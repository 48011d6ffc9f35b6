package dev.heddle.interop.graph;

import dev.heddle.layout.RackLayout;
import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import java.util.List;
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
