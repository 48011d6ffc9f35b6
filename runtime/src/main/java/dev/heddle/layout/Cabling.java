package dev.heddle.layout;

import dev.heddle.layout.floor.CabledFabric;
import dev.heddle.layout.floor.Devices;
import dev.heddle.layout.floor.FloorPosition;
import dev.heddle.layout.parts.CableAssembly;
import dev.heddle.layout.parts.Stock;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cable of each link of one fabric on a floor. */
public final class Cabling {
    private final CabledFabric fabric;
    private final CableModel model;
    private final IntFunction<FloorPosition> placeOfPort;

    /** By the lower port of each link, which is a switch's. The links of a splitter share one. */
    private final Cable[] cables;

    /**
     * One thing to be laid.
     *
     * @param ports the lower one of each link that it carries
     */
    public record Cable(CableAssembly assembly, List<Integer> ports) {}

    Cabling(Equipment equipment, int index, CableModel model, IntFunction<FloorPosition> placeOfDevice) {
        Devices devices = equipment.devices;
        fabric = devices.fabrics().get(index);
        this.model = model;
        placeOfPort = port -> placeOfDevice.apply(devices.ofPort(index, port));
        cables = new Cable[fabric.network().switchPorts()];
        links().forEach(port -> cables[port] = new Cable(
                model.cable(placeOfPort.apply(port), placeOfPort.apply(peer(port)), rate(port)), List.of(port)));
        equipment.parts.ifPresent(list -> IntStream.range(0, fabric.network().switches())
                .map(s -> devices.ofSwitch(index, s))
                .forEach(device -> split(new SwitchSockets(devices, device), equipment.switchPart(device), list)));
    }

    private int peer(int port) {
        return fabric.network().peer(port);
    }

    private double rate(int port) {
        return fabric.linkRate().applyAsDouble(port);
    }

    /** Takes the splitters that are cheaper than their links' own cables, and the next cheapest until the sockets suffice. */
    private void split(SwitchSockets sockets, Stock.Device part, Stock list) {
        ToDoubleFunction<Cable> extra = splitter -> splitter.assembly().exists()
                ? splitter.assembly().price()
                        - splitter.ports().stream()
                                .mapToDouble(port -> cables[port].assembly().price())
                                .sum()
                : Double.POSITIVE_INFINITY;
        List<Cable> splitters = sockets.sharing(part, list).stream()
                .map(ports -> new Cable(
                        list.cable(
                                ports.stream().mapToDouble(this::distance).max().orElseThrow(),
                                rate(ports.get(0)),
                                list.mostLegs(part, rate(ports.get(0)))),
                        ports))
                .sorted(Comparator.comparingDouble(extra))
                .toList();
        int toSave = sockets.toSave(part);
        for (Cable splitter : splitters) {
            if (toSave > 0 || extra.applyAsDouble(splitter) < 0) {
                splitter.ports().forEach(port -> cables[port] = splitter);
                toSave -= splitter.ports().size() - 1;
            }
        }
    }

    public CabledFabric fabric() {
        return fabric;
    }

    /** The lower port of each. */
    public IntStream links() {
        return IntStream.range(0, cables.length).filter(port -> port < peer(port));
    }

    /** Each once, in the order of their ports. */
    public Stream<Cable> cables() {
        return links().filter(port -> cables[port].ports().get(0) == port).mapToObj(port -> cables[port]);
    }

    /** At either end. */
    public Cable at(int port) {
        return cables[Math.min(port, peer(port))];
    }

    /** What the link at a port must bridge, in metres. */
    double distance(int port) {
        return model.length(placeOfPort.apply(port), placeOfPort.apply(peer(port)));
    }

    /** What the cable's end in a linked port draws, in watts. */
    double powerAt(int port) {
        Cable cable = at(port);
        return port < peer(port)
                ? cable.assembly().nearPower() / cable.ports().size()
                : cable.assembly().farPower();
    }
}
