package dev.heddle.layout;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Settings;
import dev.heddle.layout.floor.CabledFabric;
import dev.heddle.layout.floor.Devices;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.layout.parts.Part;
import dev.heddle.layout.parts.PartsSchema;
import dev.heddle.layout.parts.Stock;
import dev.heddle.rule.Plural;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What each device of a floor is: its switch part or its adapters, its height and its power. None of it depends on where
 * the device stands. Without a parts list, a switch's price and power are straight lines in its ports.
 */
public final class Equipment {
    public final Devices devices;
    final Optional<Stock> parts;
    private final Footprint[] footprints;
    private final List<List<Part>> bought = new ArrayList<>();

    /** By switch; none without a parts list. */
    private final List<Stock.Device> switchParts = new ArrayList<>();

    /** The site is the layout's. */
    Equipment(Settings layout, Settings properties, Devices devices, ProblemSite site) {
        this.devices = devices;
        parts = layout.find(LayoutSchema.PARTS_LIST).map(list -> new Stock(list, LayoutSchema.PARTS_LIST.in(site)));
        footprints = new Footprint[devices.count()];
        Settings ofHost = properties.get(LayoutSchema.HOSTS);
        Arrays.fill(
                footprints, new Footprint(ofHost.get(LayoutSchema.HOST_UNITS), ofHost.get(LayoutSchema.HOST_POWER)));
        bought.addAll(Collections.nCopies(devices.count(), List.of()));
        readHostGroups(layout.find(FloorSchema.HOSTS).orElse(List.of()), FloorSchema.HOSTS.in(site));
        ProblemSite at = LayoutSchema.PARTS.in(LayoutSchema.SETTINGS.in(site));
        parts.ifPresentOrElse(
                list -> ProblemSite.checkAll(List.of(() -> chooseSwitches(list, at), () -> chooseAdapters(list, at))),
                () -> fitSwitches(properties.get(LayoutSchema.SWITCHES)));
    }

    private void readHostGroups(List<Settings> groups, ProblemSite site) {
        BitSet named = new BitSet();
        for (int i = 0; i < groups.size(); i++) {
            ProblemSite at = FloorSchema.NODES.in(site.at(i));
            Settings own = groups.get(i).get(FloorSchema.SETTINGS);
            for (int host : devices.select(groups.get(i).get(FloorSchema.NODES), at)) {
                if (!devices.isHost(host) || named.get(host)) {
                    throw named.get(host)
                            ? at.reject(Rule.DUPLICATE_NAME, devices.name(host) + " is selected twice", "")
                            : at.reject(
                                    Rule.WRONG_TYPE,
                                    devices.name(host) + " is no host",
                                    "name the hosts, as in `node[0..3]`");
                }
                named.set(host);
                footprints[host] = new Footprint(
                        own.find(FloorSchema.UNITS).orElse(footprints[host].units()),
                        own.find(FloorSchema.POWER).orElse(footprints[host].power()));
            }
        }
    }

    private void fitSwitches(Settings lines) {
        Map<Integer, Part> byRadix = new HashMap<>();
        double units = lines.get(LayoutSchema.SWITCH_UNITS);
        for (int device = 0; device < devices.switches(); device++) {
            Devices.Member member = devices.member(device);
            Part part = byRadix.computeIfAbsent(
                    devices.network(member.fabric()).radix(member.number()),
                    ports -> new Part(
                            PartsSchema.Kind.SWITCH,
                            "switch, " + Plural.of(ports, "port"),
                            Math.max(
                                    0,
                                    lines.get(LayoutSchema.SWITCH_PRICE) + ports * lines.get(LayoutSchema.PORT_PRICE)),
                            lines.get(LayoutSchema.SWITCH_POWER) + ports * lines.get(LayoutSchema.PORT_POWER)));
            bought.set(device, List.of(part));
            footprints[device] = new Footprint(units, part.power());
        }
    }

    private void chooseSwitches(Stock list, ProblemSite site) {
        List<SwitchSockets> needs = IntStream.range(0, devices.switches())
                .mapToObj(device -> new SwitchSockets(devices, device))
                .toList();
        List<Optional<Stock.Device>> chosen = needs.stream()
                .map(need -> list.cheapestSwitch(part -> need.fit(part, list)))
                .toList();
        site.reportEach(
                Rule.NO_PART,
                IntStream.range(0, needs.size())
                        .filter(device -> chosen.get(device).isEmpty())
                        .boxed()
                        .toList(),
                device -> "no switch of `%s` fits %s, which needs %s"
                        .formatted(list.name(), devices.name(device), needs.get(device)),
                "add a switch with more `ports` or a higher `rate`");
        for (int device = 0; device < needs.size(); device++) {
            Stock.Device part = chosen.get(device).orElseThrow();
            switchParts.add(part);
            bought.set(device, List.of(part.part()));
            footprints[device] = new Footprint(part.units(), part.part().power());
        }
    }

    /** An adapter serves one fabric, at one rate. */
    private void chooseAdapters(Stock list, ProblemSite site) {
        List<String> unserved = new ArrayList<>();
        for (int f = 0; f < devices.fabrics().size() && list.hasAdapters(); f++) {
            CabledFabric fabric = devices.fabrics().get(f);
            Network network = fabric.network();
            for (int host = 0; host < network.hosts(); host++) {
                int device = devices.ofHost(f, host);
                network.endpointNames()
                        .of(host)
                        .map(network::endpointPort)
                        .filter(port -> network.peer(port) != Network.NONE)
                        .mapToObj(fabric.linkRate()::applyAsDouble)
                        .collect(Collectors.groupingBy(rate -> rate, TreeMap::new, Collectors.counting()))
                        .forEach((rate, endpoints) -> {
                            List<Part> adapters = list.adaptersFor(endpoints.intValue(), rate);
                            if (adapters.isEmpty()) {
                                unserved.add("no adapter of `%s` carries the %s of %s"
                                        .formatted(list.name(), DataRates.format(rate), devices.name(device)));
                            }
                            bought.set(
                                    device,
                                    Stream.concat(bought.get(device).stream(), adapters.stream())
                                            .toList());
                            footprints[device] = footprints[device].plus(new Footprint(
                                    0,
                                    adapters.stream().mapToDouble(Part::power).sum()));
                        });
            }
        }
        site.reportEach(Rule.NO_PART, unserved, message -> message, "add an adapter with a higher `rate`");
    }

    /** With its adapters, but without the ends of its cables. */
    public Footprint footprint(int device) {
        return footprints[device];
    }

    /** By device: its footprint if each of its cables were of the kind that draws the most. Racks are filled by these. */
    IntFunction<Footprint> reserved() {
        Footprint[] reserved = footprints.clone();
        Map<Double, Footprint> ofEnd = new HashMap<>();
        parts.ifPresent(list -> IntStream.range(0, devices.fabrics().size())
                .forEach(f -> devices.network(f).linkedPorts().forEach(port -> {
                    int device = devices.ofPort(f, port);
                    reserved[device] = reserved[device].plus(ofEnd.computeIfAbsent(
                            devices.fabrics().get(f).linkRate().applyAsDouble(port),
                            rate -> new Footprint(0, list.mostPowerOfEnd(rate))));
                })));
        return device -> reserved[device];
    }

    /** A switch's part, or a host's adapters. */
    public List<Part> partsOf(int device) {
        return bought.get(device);
    }

    /** Only with a parts list. */
    Stock.Device switchPart(int device) {
        return switchParts.get(device);
    }
}
