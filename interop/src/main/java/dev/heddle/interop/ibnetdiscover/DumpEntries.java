package dev.heddle.interop.ibnetdiscover;

import static java.util.Objects.requireNonNull;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.rule.NameList;
import dev.heddle.rule.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the lines of a dump say, each link from each of its ends, and how that becomes a {@link DiscoveredFabric}. */
final class DumpEntries {

    private final Diagnostics diagnostics;
    private final Map<String, DiscoveredFabric.Device> nodes = new LinkedHashMap<>();
    private final Map<NodePort, PortEntry> plugs = new LinkedHashMap<>();
    private final LineErrors errors;

    /** A port of the node that the dump calls so. */
    record NodePort(String node, int port) {}

    /** One end's account of a link. The GUID and LIDs are those of an adapter's port. */
    record PortEntry(
            NodePort from,
            NodePort to,
            Optional<LinkRate> rate,
            Optional<Long> guid,
            int lid,
            int lmc,
            SourceLocation place) {}

    DumpEntries(Diagnostics diagnostics, LineErrors errors) {
        this.errors = errors;
        this.diagnostics = diagnostics;
    }

    boolean isEmpty() {
        return nodes.isEmpty();
    }

    Optional<DiscoveredFabric.Device> node(String name) {
        return Optional.ofNullable(nodes.get(name));
    }

    void put(String name, DiscoveredFabric.Device node) {
        if (node.ports() < 1 || node.ports() > InfiniBandStandard.MAX_PORTS) {
            errors.add(
                    Rule.PORT_CONFLICT,
                    node.place(),
                    "a node has from 1 to " + InfiniBandStandard.MAX_PORTS + " ports",
                    "");
        }
        nodes.put(name, node);
    }

    void add(PortEntry plug) {
        PortEntry earlier = plugs.putIfAbsent(plug.from(), plug);
        if (earlier != null) {
            errors.add(
                    Rule.PORT_CONFLICT,
                    plug.place(),
                    name(plug.from()) + " is listed twice",
                    "the other is on line " + earlier.place().line());
        }
    }

    private String name(NodePort socket) {
        return "port %d of `%s`"
                .formatted(
                        socket.port(),
                        node(socket.node())
                                .map(DiscoveredFabric.Device::description)
                                .filter(text -> !text.isEmpty())
                                .orElse(socket.node()));
    }

    DiscoveredFabric join() {
        errors.rejectIfAny();
        Map<NodePort, PortEntry> claims = new HashMap<>();
        plugs.values().forEach(plug -> check(plug, claims));
        checkMissingNodes();
        errors.rejectIfAny();
        warnOfUnknownRates();
        List<DiscoveredFabric.Cable> cables = new ArrayList<>();
        Set<NodePort> joined = new HashSet<>();
        for (PortEntry plug : plugs.values()) {
            PortEntry back = requireNonNull(plugs.get(plug.to()));
            if (device(plug.to()).isSwitch()
                    && !isAggregationNode(device(plug.from()))
                    && joined.add(plug.from())
                    && joined.add(plug.to())) {
                cables.add(new DiscoveredFabric.Cable(end(plug), end(back), rate(plug, back), plug.place()));
            }
        }
        List<DiscoveredFabric.Device> devices = devices(cables);
        warnOfUnusableLids(devices);
        return new DiscoveredFabric(devices, cables, (int)
                nodes.values().stream().filter(DumpEntries::isAggregationNode).count());
    }

    private List<DiscoveredFabric.Device> devices(List<DiscoveredFabric.Cable> cables) {
        Set<String> cabled = plugs.keySet().stream().map(NodePort::node).collect(Collectors.toSet());
        return Stream.concat(
                        nodes.entrySet().stream()
                                .filter(node -> node.getValue().isSwitch()
                                        || !(cabled.contains(node.getKey()) || isAggregationNode(node.getValue())))
                                .map(Map.Entry::getValue),
                        cables.stream().map(cable -> cable.left().device()).filter(device -> !device.isSwitch()))
                .toList();
    }

    private void check(PortEntry plug, Map<NodePort, PortEntry> claims) {
        PortEntry back = plugs.get(plug.to());
        PortEntry rival = claims.putIfAbsent(plug.to(), plug);
        int ports = device(plug.from()).ports();
        if (plug.from().port() < 1 || plug.from().port() > ports) {
            errors.add(
                    Rule.PORT_CONFLICT,
                    plug.place(),
                    "there is no " + name(plug.from()),
                    "its ports are 1 to " + ports);
        } else if (plug.from().equals(plug.to())) {
            errors.add(Rule.PORT_CONFLICT, plug.place(), name(plug.from()) + " leads to itself", "");
        } else if (rival != null || (back != null && !back.to().equals(plug.from()))) {
            errors.add(
                    Rule.PORT_CONFLICT,
                    plug.place(),
                    "%s has two peers: %s and %s"
                            .formatted(
                                    name(plug.to()),
                                    name(plug.from()),
                                    name(
                                            rival != null
                                                    ? rival.from()
                                                    : requireNonNull(back).to())),
                    "see line "
                            + (rival != null ? rival : requireNonNull(back))
                                    .place()
                                    .line());
        } else if (back == null && nodes.containsKey(plug.to().node())) {
            errors.add(
                    Rule.ONE_SIDED_LINK,
                    plug.place(),
                    "this leads to %s, which lists no link".formatted(name(plug.to())),
                    "the dump may be a fragment");
        } else if (back != null
                && !device(plug.from()).isSwitch()
                && !device(plug.to()).isSwitch()) {
            errors.add(
                    Rule.BAD_LINK, plug.place(), "this link joins two adapters", "Heddle needs a switch between hosts");
        }
    }

    /** One error for a node without an entry, however many links lead to it. */
    private void checkMissingNodes() {
        plugs.values().stream()
                .filter(plug -> !nodes.containsKey(plug.to().node()))
                .collect(Collectors.groupingBy(
                        plug -> plug.to().node(),
                        LinkedHashMap::new,
                        Collectors.mapping(PortEntry::place, Collectors.toList())))
                .forEach((node, places) -> errors.add(
                        Rule.ONE_SIDED_LINK,
                        places.get(0),
                        "this leads to `%s`, which has no entry of its own".formatted(node),
                        "the dump may be a fragment"
                                + (places.size() == 1
                                        ? ""
                                        : "; "
                                                + NameList.lines(places.stream()
                                                        .map(SourceLocation::line)
                                                        .toList()) + " lead there")));
    }

    private DiscoveredFabric.Device device(NodePort socket) {
        return requireNonNull(nodes.get(socket.node()));
    }

    /** The part of a switch that reduces data for collectives. It looks like an adapter, but has no cable. */
    private static boolean isAggregationNode(DiscoveredFabric.Device node) {
        return !node.isSwitch() && node.description().contains("Aggregation Node");
    }

    private DiscoveredFabric.End end(PortEntry plug) {
        DiscoveredFabric.Device node = device(plug.from());
        // Without one of its own, ibsim gives a port the adapter's GUID plus its number.
        Optional<Long> portGuid =
                plug.guid().or(() -> node.guid().map(guid -> guid + plug.from().port()));
        return new DiscoveredFabric.End(
                node.isSwitch()
                        ? node
                        : new DiscoveredFabric.Device(
                                false,
                                node.guid(),
                                portGuid,
                                node.description(),
                                node.ports(),
                                plug.from().port(),
                                plug.lid(),
                                plug.lmc(),
                                plug.place()),
                plug.from().port());
    }

    /** The slower of the two accounts. */
    private static LinkRate rate(PortEntry one, PortEntry other) {
        return Stream.concat(one.rate().stream(), other.rate().stream())
                .min(Comparator.comparingDouble(LinkRate::bytesPerPico))
                .orElse(DumpRates.UNSTATED);
    }

    private void warnOfUnknownRates() {
        List<PortEntry> unknown = plugs.values().stream()
                .filter(plug -> plug.rate().isEmpty()
                        && requireNonNull(plugs.get(plug.to())).rate().isEmpty())
                .toList();
        if (!unknown.isEmpty()) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    unknown.get(0).place(),
                    (unknown.size() == 2 ? "this link has" : "this link and " + (unknown.size() / 2 - 1) + " more have")
                            + " no known rate",
                    DumpRates.UNSTATED + " is assumed, as in ibsim"
                            + (unknown.size() == 2
                                    ? ""
                                    : ", on "
                                            + NameList.lines(unknown.stream()
                                                    .map(plug -> plug.place().line())
                                                    .toList())));
        }
    }

    /** Generated files have LID 0 throughout, which tells nothing. */
    private void warnOfUnusableLids(List<DiscoveredFabric.Device> devices) {
        boolean assigned = devices.stream().anyMatch(DiscoveredFabric.Device::hasUsableLid);
        List<DiscoveredFabric.Device> without = devices.stream()
                .filter(device -> !device.hasUsableLid() && (device.lid() > 0 || (device.lid() == 0 && assigned)))
                .toList();
        if (!without.isEmpty()) {
            Map<DiscoveredFabric.Device, String> names = DeviceNames.of(devices);
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    without.get(0).place(),
                    without.size() == 1
                            ? "%s has no usable LID (%d), so nothing can reach it"
                                    .formatted(
                                            names.get(without.get(0)),
                                            without.get(0).lid())
                            : "%d nodes have no usable LID, so nothing can reach them: %s"
                                    .formatted(
                                            without.size(),
                                            NameList.of(without.stream()
                                                    .map(device -> names.get(device) + " (" + device.lid() + ")")
                                                    .toList())),
                    "the subnet manager has not brought the port up; Heddle treats it as working");
        }
    }
}
