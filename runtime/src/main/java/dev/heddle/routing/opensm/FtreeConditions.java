package dev.heddle.routing.opensm;

import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the engine ftree ranks the switches, and what it asks of them. See {@code construct_fabric} in {@code osm_ucast_ftree.c}. */
public final class FtreeConditions {
    private static final int MOST_TIERS = 8;

    private final SubnetGraph graph;
    private final Network network;
    private final boolean hasRootsFile;

    /** The distance of each switch from the nearest root. */
    private final int[] rank;

    /** The switches that have compute ports, by their rank. */
    private final SortedMap<Integer, List<Integer>> leaves = new TreeMap<>();

    public FtreeConditions(SubnetGraph graph) {
        this.graph = graph;
        network = graph.network;
        hasRootsFile = graph.options.roots().isPresent();
        Set<Integer> named = graph.namedRoots();
        rank = SwitchTiers.from(network, (named.isEmpty() ? farthestFromEndpoints() : named)::contains);
        IntStream.of(graph.switches)
                .sorted()
                .filter(s -> computePorts(s).findAny().isPresent())
                .forEach(s -> leaves.computeIfAbsent(rank[s], any -> new ArrayList<>())
                        .add(s));
    }

    private Set<Integer> farthestFromEndpoints() {
        int[] tiers = SwitchTiers.of(network);
        int top = IntStream.of(graph.switches).map(s -> tiers[s]).max().orElseThrow();
        return IntStream.of(graph.switches).filter(s -> tiers[s] == top).boxed().collect(Collectors.toSet());
    }

    private IntStream computePorts(int s) {
        return IntStream.of(graph.endpoints[s]).filter(graph.options.computes());
    }

    int[] ranks() {
        return rank;
    }

    int leafRank() {
        return leaves.firstKey();
    }

    FtreeIndex index() {
        return new FtreeIndex(
                graph,
                rank,
                IntStream.of(graph.switches)
                        .filter(s -> computePorts(s).findAny().isPresent())
                        .findFirst()
                        .orElseThrow());
    }

    Optional<FabricRefusal> refusal() {
        if (graph.options.lmc() > 0) {
            return Optional.of(new FabricRefusal("its `lmc` is above 0", "use `updn`"));
        }
        if (leaves.size() > 1) {
            return Optional.of(hostsAtSeveralRanks());
        }
        if (leaves.values().stream().mapToInt(List::size).sum() < 2) {
            return Optional.of(new FabricRefusal("fewer than 2 switches have compute nodes", "use `minhop`"));
        }
        if (leafRank() == 0 || leafRank() >= MOST_TIERS) {
            return Optional.of(new FabricRefusal(
                    "it needs 2 to " + MOST_TIERS + " tiers of switches, and finds " + (leafRank() + 1),
                    hasRootsFile
                            ? "name only the top switches in `root_guid_file`"
                            : "use another engine, such as `updn` with `root_guid_file`",
                    hasRootsFile
                            ? "name only the top switches in `roots`"
                            : "use another engine, such as `updn` with `roots`"));
        }
        List<String> flaws = hasRootsFile ? List.of() : flaws();
        return flaws.isEmpty()
                ? Optional.empty()
                : Optional.of(new FabricRefusal(
                        "without roots it needs a regular fat tree, but " + String.join("; ", flaws),
                        "name the spines with `root_guid_file`",
                        "name the top switches with `roots`"));
    }

    private List<String> flaws() {
        List<String> below = IntStream.of(graph.switches)
                .sorted()
                .filter(s -> rank[s] > leafRank())
                .mapToObj(network::name)
                .toList();
        return below.isEmpty()
                ? new FtreeRegularity(graph, this).flaws()
                : List.of("it ranks " + String.join(", ", below) + " below the leaves");
    }

    /** The rank with the most compute ports is taken for the leaves. */
    private FabricRefusal hostsAtSeveralRanks() {
        List<Integer> usual = Collections.max(
                leaves.values(),
                Comparator.comparingLong(switches ->
                        switches.stream().flatMapToInt(this::computePorts).count()));
        String strays = leaves.values().stream()
                .filter(switches -> !switches.equals(usual))
                .flatMap(List::stream)
                .map(s -> computePorts(s)
                                .mapToObj(endpoint -> network.portName(network.endpointPort(endpoint)))
                                .collect(Collectors.joining(", "))
                        + " on " + network.name(s))
                .collect(Collectors.joining("; "));
        return new FabricRefusal(
                "all compute nodes must hang on switches of one tier, and these do not: " + strays,
                "move them to leaves, or list their ports in an `io_guid_file`"
                        + (hasRootsFile ? "" : " and the spines in a `root_guid_file`"),
                "move them to leaves, or use `updn`");
    }

    /** What to say of such cables. ftree accepts them, but then reorders a leaf's adapters while it routes them, and skips some. */
    public Optional<String> cablesBetweenLeaves() {
        Set<Integer> all = leaves.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        return Optional.of(network.interSwitchLinks()
                        .filter(port -> network.switchOf(port) != network.neighbour(port)
                                && all.contains(network.switchOf(port))
                                && all.contains(network.neighbour(port)))
                        .mapToObj(network::linkName)
                        .collect(Collectors.joining(", ")))
                .filter(cables -> !cables.isEmpty())
                .map(cables ->
                        "`ftree` logs success, but can leave hosts without any route where a cable joins two leaves: "
                                + cables);
    }
}
