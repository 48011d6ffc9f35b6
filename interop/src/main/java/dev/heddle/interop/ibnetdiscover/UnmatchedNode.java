package dev.heddle.interop.ibnetdiscover;

import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.NameList;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A node that only the plan or only the dump has, as far as {@code diff} can tell.
 *
 * @param line of the dump, for a node that only the dump has
 */
public record UnmatchedNode(String name, Optional<Integer> line, String reason) {
    /** The planned nodes, and then the discovered ones. */
    static List<UnmatchedNode> of(
            FabricPlan plan,
            DiscoveredFabric found,
            NodeMatching matching,
            Function<DiscoveredFabric.Device, String> names) {
        Network network = plan.network();
        NodeIdentities identities = plan.identities();
        Map<String, Set<Integer>> linesOfKey = new HashMap<>();
        found.devices()
                .forEach(device -> NodeMatching.keys(device)
                        .forEach(key -> linesOfKey
                                .computeIfAbsent(key, any -> new TreeSet<>())
                                .add(device.place().line())));
        Map<String, Set<String>> nodesOfKey = new HashMap<>();
        IntStream.range(0, network.nodes())
                .forEach(node -> matching.keys(node)
                        .forEach(key -> nodesOfKey
                                .computeIfAbsent(key, any -> new LinkedHashSet<>())
                                .add(network.name(node))));
        return Stream.concat(
                        matching.unmatched()
                                .mapToObj(node -> new UnmatchedNode(
                                        network.name(node),
                                        Optional.empty(),
                                        ofPlan(
                                                identities.statedGuid(node),
                                                namesakes(matching.keys(node), linesOfKey)))),
                        found.devices().stream()
                                .filter(device -> matching.node(device).isEmpty())
                                .map(device -> new UnmatchedNode(
                                        names.apply(device),
                                        Optional.of(device.place().line()),
                                        ofDump(device, namesakes(NodeMatching.keys(device), nodesOfKey)))))
                .toList();
    }

    private static <T> List<T> namesakes(Stream<String> keys, Map<String, Set<T>> byKey) {
        return keys.flatMap(key -> byKey.getOrDefault(key, Set.of()).stream())
                .distinct()
                .toList();
    }

    private static String ofPlan(Optional<Long> guid, List<Integer> namesakes) {
        String byName = namesakes.isEmpty()
                ? "no description in the dump fits its name"
                : namesakes.size() == 1
                        ? "its name fits %s, but so does another node's, or that is of another kind"
                                .formatted(NameList.lines(namesakes))
                        : "its name fits several nodes, on " + NameList.lines(namesakes);
        return guid.map(stated ->
                        "the dump lacks its GUID %s, and %s; a node with a `guid` is not matched by its cables"
                                .formatted(NodeIdentities.format(stated), byName))
                .orElse("it has no `guid`, " + byName + ", and no unknown node is cabled in its place");
    }

    private static String ofDump(DiscoveredFabric.Device device, List<String> namesakes) {
        String byName = NodeIdentities.isFactoryDefault(device.description())
                ? "its description is the factory's"
                : namesakes.isEmpty()
                        ? "its description `%s` fits no planned name".formatted(device.description())
                        : "its description `%s` fits %s, but does not single it out"
                                .formatted(device.description(), NameList.of(namesakes));
        return "no planned node has its GUID, " + byName
                + ", and it is not cabled in the place of one without a `guid`";
    }
}
