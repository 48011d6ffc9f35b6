package dev.heddle.interop.plan;

import dev.heddle.layout.Cabling;
import dev.heddle.layout.RackLayout;
import dev.heddle.layout.parts.CableAssembly;
import dev.heddle.layout.parts.Part;
import dev.heddle.topology.Network;
import dev.heddle.value.CsvRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cables of one fabric on a floor. Each is named by the fabric and a number, and a splitter's leg by a further one. */
public final class CableList {
    private static final List<String> COLUMNS = List.of(
            "from_rack",
            "from_unit",
            "from_node",
            "from_port",
            "to_rack",
            "to_unit",
            "to_node",
            "to_port",
            "length",
            "medium",
            "price");
    private static final List<String> OF_PLANS = List.of("cable", "part", "transceiver", "from_label", "to_label");

    private final RackLayout layout;
    private final int fabric;
    private final Cabling cabling;
    private final Network network;

    /** By the lower port of each link. */
    private final Map<Integer, String> names = new LinkedHashMap<>();

    /** By switch: its cables if some are splitters, and else none. */
    private final Map<Integer, List<Cabling.Cable>> sockets = new HashMap<>();

    public CableList(RackLayout layout, int fabric) {
        this.layout = layout;
        this.fabric = fabric;
        cabling = layout.cablings().get(fabric);
        network = cabling.fabric().network();
        List<Cabling.Cable> cables = layout.isPlan() ? cabling.cables().toList() : List.of();
        for (int i = 0; i < cables.size(); i++) {
            List<Integer> ports = cables.get(i).ports();
            for (int leg = 0; leg < ports.size(); leg++) {
                names.put(
                        ports.get(leg),
                        cabling.fabric().name() + "-" + (i + 1) + (ports.size() == 1 ? "" : "." + (leg + 1)));
            }
        }
    }

    /** A row for each link. A plan always has those of its hosts, and columns for an installer. */
    public static String csv(RackLayout layout, boolean withHosts) {
        return CsvRows.of(Stream.concat(
                Stream.of(
                        layout.isPlan()
                                ? Stream.concat(COLUMNS.stream(), OF_PLANS.stream())
                                        .toList()
                                : COLUMNS),
                IntStream.range(0, layout.cablings().size())
                        .boxed()
                        .flatMap(fabric -> new CableList(layout, fabric).rows(withHosts))));
    }

    private Stream<List<String>> rows(boolean withHosts) {
        return layout.isPlan()
                ? names.keySet().stream().map(this::row)
                : IntStream.concat(
                                network.interSwitchLinks(),
                                network.linkedPorts().filter(port -> withHosts && network.isEndpoint(port)))
                        .mapToObj(this::row);
    }

    /** Prices are exact, so that they add up to the layout's metrics. A splitter's stands with its first leg. */
    private List<String> row(int port) {
        Cabling.Cable cable = cabling.at(port);
        CableAssembly assembly = cable.assembly();
        List<String> cells = new ArrayList<>(end(port));
        cells.addAll(end(network.peer(port)));
        cells.addAll(List.of(
                plain(assembly.length()),
                assembly.isOptical() ? "optical" : "copper",
                plain(cable.ports().indexOf(port) > 0 ? 0 : assembly.price())));
        if (layout.isPlan()) {
            String transceivers =
                    assembly.parts().stream().skip(1).map(Part::name).distinct().collect(Collectors.joining(" and "));
            Stream.of(name(port), assembly.parts().get(0).name(), transceivers, label(port), label(network.peer(port)))
                    .map(CsvRows::name)
                    .forEach(cells::add);
        }
        return cells;
    }

    private List<String> end(int port) {
        int device = layout.equipment.devices.ofPort(fabric, port);
        String rack = rack(port);
        return List.of(
                layout.hasNamedRacks() ? CsvRows.name(rack) : rack,
                Integer.toString(layout.lowestUnit(device)),
                CsvRows.name(layout.equipment.devices.name(device)),
                Integer.toString(network.portNumber(port)));
    }

    private String rack(int port) {
        return layout.racks().get(layout.rackOf(fabric, port)).name();
    }

    private String name(int port) {
        return names.getOrDefault(
                Math.min(port, network.peer(port)), cabling.fabric().name());
    }

    /** For the end in a linked port: the cable, where that end goes, and where the other does. */
    public String label(int port) {
        return name(port) + ": " + place(port) + " to " + place(network.peer(port));
    }

    private String place(int port) {
        return "%s U%d %s"
                        .formatted(
                                layout.hasNamedRacks() ? rack(port) : "rack " + rack(port),
                                layout.lowestUnit(layout.equipment.devices.ofPort(fabric, port)),
                                layout.portName(fabric, port))
                + socket(port);
    }

    /** A switch with splitters has fewer sockets than ports. They are taken in the order of the ports. */
    private String socket(int port) {
        List<Cabling.Cable> cables = network.isEndpoint(port)
                ? List.of()
                : sockets.computeIfAbsent(network.switchOf(port), s -> {
                    List<Cabling.Cable> all =
                            network.linkedPorts(s).mapToObj(cabling::at).toList();
                    return all.stream().anyMatch(cable -> cable.ports().size() > 1)
                            ? all.stream().distinct().toList()
                            : List.of();
                });
        return cables.isEmpty() ? "" : " (socket " + (cables.indexOf(cabling.at(port)) + 1) + ")";
    }

    private static String plain(double amount) {
        return CsvRows.number(BigDecimal.valueOf(Math.round(amount * 1e6), 6));
    }
}
