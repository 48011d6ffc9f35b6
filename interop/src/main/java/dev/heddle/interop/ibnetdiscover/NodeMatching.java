package dev.heddle.interop.ibnetdiscover;

import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which discovered device is which planned node: by GUID, then by name, then by what it is cabled to. */
final class NodeMatching {
    private final Network network;
    private final NodeIdentities identities;
    private final Map<Integer, DiscoveredFabric.Device> deviceOfNode = new HashMap<>();
    private final Map<DiscoveredFabric.Device, Integer> nodeOfDevice = new HashMap<>();
    private final Map<DiscoveredFabric.End, DiscoveredFabric.End> peers = new HashMap<>();

    NodeMatching(FabricPlan plan, DiscoveredFabric found) {
        network = plan.network();
        identities = plan.identities();
        found.cables().forEach(cable -> {
            peers.put(cable.left(), cable.right());
            peers.put(cable.right(), cable.left());
        });
        match(found, node -> Stream.of(identities.guid(node)), device -> device.identity().stream());
        match(
                found,
                node -> identities.stated(node).find(NodeIdentities.GUID).stream(),
                device -> device.guid().stream());
        match(
                found,
                node -> Stream.concat(
                                Stream.of(network.name(node)),
                                identities.stated(node).find(NodeIdentities.DESCRIPTION).stream())
                        .flatMap(text -> keys(text, true)),
                device -> keys(device.description(), device.isSwitch()));
        matchByCables();
    }

    Optional<Integer> node(DiscoveredFabric.Device device) {
        return Optional.ofNullable(nodeOfDevice.get(device));
    }

    /** Without case, punctuation and leading zeros: {@code node[3]} is {@code Node-03}. */
    private static Stream<String> keys(String text, boolean whole) {
        return DeviceNames.spellings(text, whole).stream()
                .map(name -> name.toLowerCase(Locale.ROOT)
                        .replaceAll("(?<!\\d)0+(?=\\d)", "")
                        .replaceAll("(?<!\\d)_|_(?!\\d)", ""));
    }

    /** Pairs those that alone on either side have a key. */
    private <K> void match(
            DiscoveredFabric found,
            IntFunction<Stream<K>> ofNode,
            Function<DiscoveredFabric.Device, Stream<K>> ofDevice) {
        Map<K, Set<Integer>> nodes = new LinkedHashMap<>();
        Map<K, Set<DiscoveredFabric.Device>> devices = new HashMap<>();
        unmatched()
                .forEach(node -> ofNode.apply(node)
                        .forEach(key -> nodes.computeIfAbsent(key, any -> new HashSet<>())
                                .add(node)));
        found.devices().stream()
                .filter(device -> !nodeOfDevice.containsKey(device))
                .forEach(device -> ofDevice.apply(device)
                        .forEach(key -> devices.computeIfAbsent(key, any -> new HashSet<>())
                                .add(device)));
        nodes.forEach((key, named) -> {
            Set<DiscoveredFabric.Device> alike = devices.getOrDefault(key, Set.of());
            if (named.size() == 1 && alike.size() == 1) {
                pair(named.iterator().next(), alike.iterator().next());
            }
        });
    }

    private IntStream unmatched() {
        return IntStream.range(0, network.nodes()).filter(node -> !deviceOfNode.containsKey(node));
    }

    private void pair(int node, DiscoveredFabric.Device device) {
        if (device.isSwitch() == (node < network.switches())
                && !deviceOfNode.containsKey(node)
                && nodeOfDevice.putIfAbsent(device, node) == null) {
            deviceOfNode.put(node, device);
        }
    }

    /** A node with no stated GUID is the unknown device that most of its known neighbours have in its place. */
    private void matchByCables() {
        for (int before = -1; before < deviceOfNode.size(); ) {
            before = deviceOfNode.size();
            for (int node : unmatched()
                    .filter(node -> identities.statedGuid(node).isEmpty())
                    .toArray()) {
                network
                        .linkedPorts(node)
                        .mapToObj(port -> behind(network.peer(port)))
                        .flatMap(Optional::stream)
                        .filter(device -> !nodeOfDevice.containsKey(device))
                        .collect(Collectors.groupingBy(device -> device, LinkedHashMap::new, Collectors.counting()))
                        .entrySet()
                        .stream()
                        .max(Map.Entry.comparingByValue())
                        .ifPresent(likeliest -> pair(node, likeliest.getKey()));
            }
        }
    }

    private Optional<DiscoveredFabric.Device> behind(int plannedPort) {
        return Optional.ofNullable(deviceOfNode.get(network.node(plannedPort)))
                .map(device -> peers.get(new DiscoveredFabric.End(device, identities.portNumber(plannedPort))))
                .map(DiscoveredFabric.End::device);
    }
}
