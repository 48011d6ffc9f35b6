package dev.heddle.layout;

import dev.heddle.catalog.Settings;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A network in its racks, and those on the floor. A host stands in the rack of its first endpoint's switch. */
public final class RackLayout {
    public final Settings properties;
    public final Network network;
    final CableModel cabling;
    private final int[] rackOfSwitch;
    private final List<FloorPosition> positions;
    private final List<Rack> racks;

    /** A link with its length in metres and its price in dollars. */
    public record Cable(int port, double length, boolean isOptical, double price) {}

    RackLayout(Settings properties, Network network, int[] rackOfSwitch, List<FloorPosition> positions) {
        this.properties = properties;
        this.network = network;
        this.rackOfSwitch = rackOfSwitch.clone();
        this.positions = positions;
        cabling = new CableModel(properties);
        Map<Integer, List<Integer>> members =
                IntStream.range(0, network.switches()).boxed().collect(Collectors.groupingBy(s -> rackOfSwitch[s]));
        racks = IntStream.range(0, positions.size())
                .mapToObj(rack ->
                        Rack.of(positions.get(rack), members.getOrDefault(rack, List.of()), network, properties))
                .toList();
    }

    public Network network() {
        return network;
    }

    public List<Rack> racks() {
        return racks;
    }

    /** The floor that a rack takes, in metres along its row. */
    public double rackWidth() {
        return properties.get(LayoutSchema.RACK).get(LayoutSchema.WIDTH);
    }

    public double rackDepth() {
        return properties.get(LayoutSchema.RACK).get(LayoutSchema.DEPTH);
    }

    /** Of the node that a linked port belongs to. */
    public int rackOf(int port) {
        return rackOfSwitch[
                network.isEndpoint(port)
                        ? network.switchOfEndpoint(network.firstEndpoint(network.hostOf(port - network.switchPorts())))
                        : network.switchOf(port)];
    }

    int[] rackOfSwitch() {
        return rackOfSwitch.clone();
    }

    /** Of the link at a port. */
    double length(int port) {
        return cabling.length(positions.get(rackOf(port)), positions.get(rackOf(network.peer(port))));
    }

    /** The link's rate is in bytes per picosecond, or NaN on a flit fabric. */
    public Cable cable(int port, double linkRate) {
        FloorPosition from = positions.get(rackOf(port));
        FloorPosition to = positions.get(rackOf(network.peer(port)));
        return new Cable(
                port, cabling.length(from, to), cabling.isOptical(from, to), cabling.price(from, to, linkRate));
    }

    /** The network, with each link as slow as its cable is long. */
    public Network withDelays() {
        double picosPerTick =
                properties.get(LayoutSchema.CABLES).find(LayoutSchema.CYCLE).orElse(1.0);
        return network.withLatencies(port -> (int) Math.ceil(LinkLatency.ofLength(length(port)) / picosPerTick));
    }

    /** By an endpoint or a switch's first port, the lowest unit of its owner, from 1. Each switch stands below its hosts. */
    public Map<Integer, Integer> units() {
        double switchUnits = properties.get(LayoutSchema.SWITCHES).get(LayoutSchema.SWITCH_UNITS);
        double hostUnits = properties.get(LayoutSchema.HOSTS).get(LayoutSchema.HOST_UNITS);
        Map<Integer, Integer> units = new HashMap<>();
        for (Rack rack : racks) {
            double unit = 1 + CableModel.TOLERANCE;
            for (int s : rack.switches()) {
                units.put(network.port(s, 0), (int) unit);
                int ofSwitch = (int) unit;
                unit += switchUnits;
                for (int host : network.hostsAt(s)) {
                    int lowest = hostUnits == 0 ? ofSwitch : (int) unit;
                    network.endpointNames()
                            .of(host)
                            .forEach(endpoint -> units.put(network.endpointPort(endpoint), lowest));
                    unit += hostUnits;
                }
            }
        }
        return units;
    }
}
