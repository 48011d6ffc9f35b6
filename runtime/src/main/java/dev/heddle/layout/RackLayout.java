package dev.heddle.layout;

import dev.heddle.catalog.Settings;
import dev.heddle.layout.floor.Devices;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.layout.floor.RackSite;
import dev.heddle.layout.parts.BillOfMaterials;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The fabrics of a floor in their racks, with their cables. One of them is the fabric under study. */
public final class RackLayout {
    public final Settings properties;
    public final Equipment equipment;
    final CableModel cableModel;
    private final int own;
    private final NodeNames rackNames;
    private final int[] rackOfDevice;
    private final int[] lowestUnit;
    private final List<Cabling> cablings;
    private final List<Rack> racks;

    /** A host without a link may be in no rack. */
    RackLayout(
            Settings properties,
            Equipment equipment,
            int own,
            NodeNames rackNames,
            List<RackSite> sites,
            int[] rackOfDevice) {
        this.properties = properties;
        this.equipment = equipment;
        this.own = own;
        this.rackNames = rackNames;
        this.rackOfDevice = rackOfDevice;
        Devices devices = equipment.devices;
        cableModel = new CableModel(properties, equipment.parts);
        cablings = IntStream.range(0, devices.fabrics().size())
                .mapToObj(fabric -> new Cabling(
                        equipment,
                        fabric,
                        cableModel,
                        device -> sites.get(rackOfDevice[device]).position()))
                .toList();
        double[] ofCables = new double[sites.size()];
        IntStream.range(0, cablings.size())
                .forEach(fabric -> devices.network(fabric)
                        .linkedPorts()
                        .forEach(port -> ofCables[rackOfDevice[devices.ofPort(fabric, port)]] +=
                                cablings.get(fabric).powerAt(port)));
        Map<Integer, List<Integer>> stacks =
                byRack(stackingOrder(sites.get(0).declared().isPresent()), device -> device);
        Map<Integer, List<Integer>> switches =
                byRack(IntStream.range(0, network().switches()), s -> devices.ofSwitch(own, s));
        Map<Integer, List<Integer>> hosts =
                byRack(IntStream.range(0, network().hosts()), host -> devices.ofHost(own, host));
        lowestUnit = new int[devices.count()];
        racks = IntStream.range(0, sites.size())
                .mapToObj(rack -> {
                    List<Integer> stack = stacks.getOrDefault(rack, List.of());
                    return new Rack(
                            sites.get(rack),
                            stack,
                            switches.getOrDefault(rack, List.of()),
                            hosts.getOrDefault(rack, List.of()),
                            stack(stack).plus(new Footprint(0, ofCables[rack])));
                })
                .toList();
    }

    private Map<Integer, List<Integer>> byRack(IntStream members, IntUnaryOperator device) {
        return members.boxed().collect(Collectors.groupingBy(member -> rackOfDevice[device.applyAsInt(member)]));
    }

    /** In a named rack the switches stand above the hosts. In a numbered one, each stands below its own. */
    private IntStream stackingOrder(boolean inNamedRacks) {
        Devices devices = equipment.devices;
        return inNamedRacks
                ? IntStream.concat(
                        IntStream.range(devices.switches(), devices.count()), IntStream.range(0, devices.switches()))
                : IntStream.range(0, devices.switches())
                        .flatMap(s -> IntStream.concat(
                                IntStream.of(s),
                                IntStream.of(network().hostsAt(s)).map(host -> devices.ofHost(own, host))));
    }

    /** Notes where each device begins, and returns what all take. A host without a height shares the unit below. */
    private Footprint stack(List<Integer> devices) {
        Footprint below = Footprint.NONE;
        int unit = 1;
        for (int device : devices) {
            Footprint next = equipment.footprint(device);
            unit = next.units() == 0 && equipment.devices.isHost(device)
                    ? unit
                    : (int) (1 + below.units() + Footprint.TOLERANCE);
            lowestUnit[device] = unit;
            below = below.plus(next);
        }
        return below;
    }

    /** The same equipment, placed otherwise. */
    RackLayout with(List<RackSite> sites, int[] otherRacks) {
        return new RackLayout(properties, equipment, own, rackNames, sites, otherRacks);
    }

    /** The index of the fabric under study. */
    public int ownFabric() {
        return own;
    }

    /** Of the fabric under study. */
    public Network network() {
        return equipment.devices.network(own);
    }

    public List<Rack> racks() {
        return racks;
    }

    public NodeNames rackNames() {
        return rackNames;
    }

    public boolean hasNamedRacks() {
        return racks.get(0).site().declared().isPresent();
    }

    /** Whether it is meant to be built: it has named racks, or a parts list. */
    public boolean isPlan() {
        return hasNamedRacks() || equipment.parts.isPresent();
    }

    /** The floor that a rack takes, in metres along its row. */
    public double rackWidth() {
        return properties.get(LayoutSchema.RACK).get(LayoutSchema.WIDTH);
    }

    public double rackDepth() {
        return properties.get(LayoutSchema.RACK).get(LayoutSchema.DEPTH);
    }

    /** Of the device that a linked port of a fabric belongs to. */
    public int rackOf(int fabric, int port) {
        return rackOfDevice[equipment.devices.ofPort(fabric, port)];
    }

    /** Such as {@code Storage.leaf[0]:17}. */
    public String portName(int fabric, int port) {
        return equipment.devices.name(equipment.devices.ofPort(fabric, port)) + ":"
                + equipment.devices.network(fabric).portNumber(port);
    }

    int[] rackOfDevice() {
        return rackOfDevice.clone();
    }

    /** Counted from 1. */
    public int lowestUnit(int device) {
        return lowestUnit[device];
    }

    /** By fabric. */
    public List<Cabling> cablings() {
        return cablings;
    }

    /** Of the link at a port of the fabric under study, in metres. */
    public double length(int port) {
        return cablings.get(own).at(port).assembly().length();
    }

    /** The fabric under study, with each link as slow as its cable is long. */
    public Network withDelays() {
        double picosPerTick =
                properties.get(LayoutSchema.CABLES).find(LayoutSchema.CYCLE).orElse(1.0);
        return network().withLatencies(port -> (int) Math.ceil(LinkLatency.ofLength(length(port)) / picosPerTick));
    }

    public BillOfMaterials bill() {
        BillOfMaterials bill = new BillOfMaterials();
        IntStream.range(0, equipment.devices.count())
                .forEach(device -> equipment.partsOf(device).forEach(bill::add));
        cablings.stream()
                .flatMap(Cabling::cables)
                .forEach(cable -> cable.assembly().parts().forEach(bill::add));
        return bill;
    }
}
