package dev.heddle.interop.ibnetdiscover;

import static java.util.Objects.requireNonNull;

import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which discovered device is which planned node: by GUID, then by name, then by what it is cabled to. */
final class NodeMatching {
    private final Network network;
    private final DiscoveredFabric found;
    private final Set<Integer> byCables = new HashSet<>();
    private final NodeIdentities identities;
    private final Map<Integer, DiscoveredFabric.Device> deviceOfNode = new HashMap<>();
    private final Map<DiscoveredFabric.Device, Integer> nodeOfDevice = new HashMap<>();
    private final Map<DiscoveredFabric.End, DiscoveredFabric.End> peers = new HashMap<>();

    NodeMatching(FabricPlan plan, DiscoveredFabric found) {
        this.found = found;
        network = plan.network();
        identities = plan.identities();
        found.cables().forEach(cable -> {
            peers.put(cable.left(), cable.right());
            peers.put(cable.right(), cable.left());
        });
        match(node -> Stream.of(identities.guid(node)), device -> device.identity().stream());
        match(node -> identities.stated(node).find(NodeIdentities.GUID).stream(), device -> device.guid().stream());
        match(this::keys, NodeMatching::keys);
        // The ports of one adapter share its description.
        match(
                this::keys,
                device -> keys(device)
                        .map(key -> key + (key.matches(".*\\d") ? "_" : "") + device.port())
                        .filter(key -> device.port() > 0));
        matchMachines();
        matchByCables();
        orderRails();
    }

    /** The nodes that nothing but their cables identified, with their devices. */
    SortedMap<Integer, DiscoveredFabric.Device> matchedByCables() {
        SortedMap<Integer, DiscoveredFabric.Device> pairs = new TreeMap<>(deviceOfNode);
        pairs.keySet().retainAll(byCables);
        return pairs;
    }

    Stream<String> keys(int node) {
        return Stream.concat(
                        Stream.of(
                                identities.isOneOfSeveral(node)
                                        ? network.ownerName(network.endpointPort(node - network.switches()))
                                        : network.name(node)),
                        identities.stated(node).find(NodeIdentities.DESCRIPTION).stream())
                .flatMap(text -> keys(text, true));
    }

    static Stream<String> keys(DiscoveredFabric.Device device) {
        return keys(device.description(), device.isSwitch());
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
    private <K> void match(IntFunction<Stream<K>> ofNode, Function<DiscoveredFabric.Device, Stream<K>> ofDevice) {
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

    /** A machine's endpoints are the adapters that bear its name, in the order of theirs, if there are as many of each. */
    private void matchMachines() {
        Map<String, List<DiscoveredFabric.Device>> adapters = found.devices().stream()
                .filter(device -> !device.isSwitch()
                        && !nodeOfDevice.containsKey(device)
                        && keys(device).findAny().isPresent())
                .sorted(Comparator.comparing(device -> DeviceNames.sortKey(device.adapter())))
                .collect(
                        Collectors.groupingBy(device -> keys(device).findFirst().orElseThrow()));
        unmatched()
                .filter(identities::isOneOfSeveral)
                .boxed()
                .collect(Collectors.groupingBy(node ->
                        keys(identities.description(node), false).findFirst().orElse("")))
                .forEach((machine, nodes) -> {
                    List<DiscoveredFabric.Device> devices = adapters.getOrDefault(machine, List.of());
                    if (devices.size() == nodes.size()
                            && devices.stream()
                                            .map(DiscoveredFabric.Device::adapter)
                                            .distinct()
                                            .count()
                                    == nodes.size()) {
                        IntStream.range(0, nodes.size()).forEach(i -> pair(nodes.get(i), devices.get(i)));
                    }
                });
    }

    IntStream unmatched() {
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
        unmatched().forEach(byCables::add);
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
                .map(device -> peers.get(new DiscoveredFabric.End(
                        device,
                        identities.isOneOfSeveral(network.node(plannedPort))
                                ? device.port()
                                : network.portNumber(plannedPort))))
                .map(DiscoveredFabric.End::device);
    }

    /**
     * Cables alone would match two swapped rails of a machine to each other's nodes, and so hide the swap. Its adapters
     * therefore go to its nodes in the order of their names, unless more machines like it agree on another order.
     */
    private void orderRails() {
        Map<String, List<Integer>> machines = new LinkedHashMap<>();
        matchedByCables()
                .forEach((node, device) -> keys(device)
                        .limit(device.isSwitch() ? 0 : 1)
                        .forEach(name -> machines.computeIfAbsent(name, any -> new ArrayList<>())
                                .add(node)));
        Map<List<String>, Map<List<String>, Integer>> votes = new HashMap<>();
        machines.values()
                .forEach(nodes -> votes.computeIfAbsent(sorted(rails(nodes)), any -> new LinkedHashMap<>())
                        .merge(rails(nodes), 1, Integer::sum));
        machines.forEach((name, nodes) -> {
            List<String> rails = rails(nodes);
            List<String> inOrder = sorted(rails);
            Map<List<String>, Integer> orders = votes.getOrDefault(inOrder, Map.of());
            boolean isNamed = nodes.stream().allMatch(node -> keys(node).anyMatch(key -> key.startsWith(name)));
            List<String> meant = orders.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .filter(usual -> !isNamed && usual.getValue() > Math.max(1, orders.getOrDefault(inOrder, 0)))
                    .map(Map.Entry::getKey)
                    .orElse(inOrder);
            if (Set.copyOf(rails).size() == rails.size()) {
                List<DiscoveredFabric.Device> devices =
                        nodes.stream().map(deviceOfNode::get).toList();
                for (int i = 0; i < nodes.size(); i++) {
                    DiscoveredFabric.Device device = devices.get(rails.indexOf(meant.get(i)));
                    deviceOfNode.put(nodes.get(i), device);
                    nodeOfDevice.put(device, nodes.get(i));
                }
            }
        });
    }

    /** What tells the nodes' devices apart within their machine, such as {@code mlx5_0} and the port. */
    private List<String> rails(List<Integer> nodes) {
        return nodes.stream()
                .map(node -> requireNonNull(deviceOfNode.get(node)))
                .map(device -> DeviceNames.sortKey(device.adapter()))
                .toList();
    }

    private static List<String> sorted(List<String> rails) {
        return rails.stream().sorted().toList();
    }
}
