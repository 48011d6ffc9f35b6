package dev.heddle.layout;

import dev.heddle.catalog.DataRates;
import dev.heddle.layout.floor.CabledFabric;
import dev.heddle.layout.floor.Devices;
import dev.heddle.layout.parts.Stock;
import dev.heddle.rule.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The sockets that the links of one switch take. A link between switches takes one. Neighbouring links to hosts that have
 * the same rate may share one through a splitter, if the socket is as fast as they are together.
 */
final class SwitchSockets {
    private final CabledFabric fabric;
    private final int[] ports;

    SwitchSockets(Devices devices, int device) {
        Devices.Member member = devices.member(device);
        fabric = devices.fabrics().get(member.fabric());
        ports = fabric.network().linkedPorts(member.number()).toArray();
    }

    private double fastest() {
        return IntStream.of(ports).mapToDouble(fabric.linkRate()).max().orElse(0);
    }

    private int highestPort() {
        return ports.length == 0 ? 0 : fabric.network().portNumber(ports[ports.length - 1]);
    }

    boolean fit(Stock.Device part, Stock list) {
        return part.carries(fastest())
                && (toSave(part) == 0
                        || sharing(part, list).stream()
                                        .mapToInt(group -> group.size() - 1)
                                        .sum()
                                >= toSave(part));
    }

    /** The sockets that splitters must save. A switch has higher port numbers than sockets only if it has a splitter. */
    int toSave(Stock.Device part) {
        return Math.max(ports.length - part.ports(), highestPort() > part.ports() ? 1 : 0);
    }

    /** The groups of two or more ports that could each share a splitter, with as many legs as the part allows. */
    List<List<Integer>> sharing(Stock.Device part, Stock list) {
        List<List<Integer>> groups = new ArrayList<>();
        IntStream.of(ports)
                .filter(port -> !fabric.network().joinsSwitches(port))
                .boxed()
                .collect(Collectors.groupingBy(fabric.linkRate()::applyAsDouble, TreeMap::new, Collectors.toList()))
                .forEach((rate, alike) -> {
                    int legs = list.mostLegs(part, rate);
                    for (int first = 0; legs > 1 && first + 1 < alike.size(); first += legs) {
                        groups.add(alike.subList(first, Math.min(alike.size(), first + legs)));
                    }
                });
        return groups;
    }

    @Override
    public String toString() {
        return Plural.of(highestPort(), "port") + " of " + DataRates.format(fastest());
    }
}
